package models

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/models/ctc"
)

// An installed pack is one zip, NAME.zip. One rename thus installs or replaces it, and its
// checksums show any later damage.
const installedExtension = ".zip"

// fileVersion differs once a file has been replaced.
type fileVersion struct {
	name           string
	size, modified int64
}

// Installed says whether the user added the pack, and so may remove it.
func (ps *Packs) Installed(pack *Pack) bool { return !slices.Contains(ps.fixed, pack) }

// InstalledNames lists what Remove can remove, damaged packs too.
func (ps *Packs) InstalledNames() (names []string) {
	files, _ := fs.Glob(os.DirFS(ps.folder), "*"+installedExtension) // the pattern is valid
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, installedExtension))
	}
	return names
}

func (ps *Packs) path(name string) string { return filepath.Join(ps.folder, name+installedExtension) }

// installed looks at the folder afresh, since another process may have changed it.
func (ps *Packs) installed() (packs []*Pack, faults []error) {
	for _, name := range ps.InstalledNames() {
		if pack, err := ps.openInstalled(name); err != nil {
			faults = append(faults, err)
		} else {
			packs = append(packs, pack)
		}
	}
	return packs, faults
}

func (ps *Packs) openInstalled(name string) (*Pack, error) {
	info, err := os.Stat(ps.path(name))
	if err != nil {
		return nil, err
	}
	version := fileVersion{name, info.Size(), info.ModTime().UnixNano()}
	ps.opening.Lock()
	defer ps.opening.Unlock()
	if ps.opened[version] == nil {
		ps.opened[version], err = openPack(ps.path(name), func(_, part string) ([]byte, error) {
			archive, err := zip.OpenReader(ps.path(name))
			if err != nil {
				return nil, err
			}
			defer archive.Close()
			return readPart(archive, part)
		})
	}
	return ps.opened[version], err
}

// Install checks the pack in a folder, reads a line in each of its languages, and only then copies
// it, with its encoder. It replaces an installed pack of the same name.
func (ps *Packs) Install(folder string) (*Pack, error) {
	if folder == "" {
		return nil, errors.New("name the folder that holds the pack")
	}
	pack, err := OpenPack(folder)
	if err != nil {
		return nil, err
	}
	if err := pack.checkDescription(); err != nil {
		return nil, fmt.Errorf("model pack (%s): %s: %w", folder, descriptionFile, err)
	}
	others, _ := ps.All() // a damaged one is in nobody's way
	others = slices.DeleteFunc(others, func(other *Pack) bool { return ps.Installed(other) && other.Name == pack.Name })
	if err := pack.checkBeside(others); err != nil {
		return nil, err
	}
	for _, language := range pack.Languages {
		if err := pack.tryReading(language.Code); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(ps.folder, 0o700); err != nil {
		return nil, err
	}
	return pack, format.WriteFile(ps.path(pack.Name), pack.writeZip)
}

// Remove uninstalls a pack. Writers keep their lines, notes and models for when it comes back.
func (ps *Packs) Remove(name string) error {
	if names := ps.InstalledNames(); !slices.Contains(names, name) {
		return fmt.Errorf("no installed pack is called %q, and built-in ones cannot be removed; those installed are %q", name, names)
	}
	return os.Remove(ps.path(name))
}

func (p *Pack) checkBeside(others []*Pack) error {
	if at := slices.IndexFunc(others, p.clashesWith); at >= 0 {
		return fmt.Errorf("model pack (%s): it has the name or a language of the pack %s, which reads %s", p.source, others[at].Name, strings.Join(others[at].Codes(), ", "))
	}
	return nil
}

// plainName is safe as a file's name on every platform, also where case is ignored.
var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

func (p *Pack) checkDescription() error {
	const rule = "must be lower-case ASCII letters, digits, - and _"
	switch alphabet := []rune(p.Alphabet); {
	case !plainName.MatchString(p.Name):
		return fmt.Errorf("the name %q %s", p.Name, rule)
	case !slices.Contains(alphabet, ' ') || repeats(alphabet):
		return errors.New("the alphabet must hold a space, and no character twice")
	case slices.ContainsFunc(alphabet, func(r rune) bool { return !norm.NFD.IsNormalString(string(r)) }):
		return errors.New("the alphabet must hold letters and their accents apart (NFD)")
	case len(p.Languages) == 0 || repeats(p.Codes()):
		return errors.New("it must list at least one language, and none twice")
	}
	for _, language := range p.Languages {
		switch {
		case !plainName.MatchString(strings.ToLower(language.Code)):
			return fmt.Errorf("the language code %q %s", language.Code, rule)
		case ink.CleanText(language.Name) == "" || language.Decoding.Ceiling <= 0 || language.Decoding.Weight < 0 || language.Decoding.LexiconShare < 0:
			return fmt.Errorf("the language %s needs a name and its decoding settings", language.Code)
		}
		for _, prompt := range language.Prompts {
			if _, unknown := ctc.Alphabet(p.Alphabet).Encode(ink.CleanText(prompt)); unknown != nil {
				return fmt.Errorf("the prompt %q has characters that the alphabet lacks: %q", prompt, string(unknown))
			} else if err := format.CheckLabel(ink.CleanText(prompt)); err != nil {
				return fmt.Errorf("a prompt of %s: %w", language.Code, err)
			}
		}
	}
	return nil
}

func repeats[T comparable](items []T) bool {
	seen := map[T]bool{}
	for _, item := range items {
		seen[item] = true
	}
	return len(seen) < len(items)
}

func (p *Pack) tryReading(code string) error {
	reader, err := p.NewReader(code, Personal{}, nil)
	if err != nil {
		return err
	}
	defer reader.Close()
	_, err = reader.Read(ink.Strokes{{Points: []ink.Point{{}, {X: 1, Y: 2}, {X: 2}, {X: 3, Y: 2}}}})
	return err
}

func (p *Pack) writeZip(w io.Writer) error {
	archive, names := zip.NewWriter(w), []string{descriptionFile, encoderFile, headFile}
	for _, code := range p.Codes() {
		names = append(names, code+".lm")
	}
	for _, name := range names {
		var content []byte
		if err := p.load(name, func(data []byte) error { content = data; return nil }); err != nil {
			return err
		}
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store}) // quick to load
		if err != nil {
			return err
		}
		if _, err := part.Write(content); err != nil {
			return err
		}
	}
	return archive.Close()
}
