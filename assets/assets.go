// Package assets holds what is built into the programs.
package assets

import "embed"

// Files has the model packs under packs/, and each language's prompts under prompts/.
//
//go:embed packs prompts
var Files embed.FS

// Icon is the application's icon, as PNG.
//
//go:embed icon.png
var Icon []byte

// Version is that of the programs. FyneApp.toml repeats it.
const Version = "0.2.0"
