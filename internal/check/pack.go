package check

import (
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const firstGeorgianLetter = 'ა'

// Cipher puts a letter of another script, which has no case, in the place of each small Latin one.
func Cipher(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' {
			return firstGeorgianLetter + r - 'a'
		}
		return r
	}, text)
}

// CipherPack copies the built-in Latin pack into a folder as the pack "cipher". Its language, xx,
// reads English ink as Cipher of its text. change may edit pack.json first.
func CipherPack(t testing.TB, builtIn fs.FS, change func(description map[string]any)) (folder string) {
	folder = filepath.Join(t.TempDir(), "cipher")
	OK(t, os.CopyFS(folder, Must(fs.Sub(builtIn, "packs/latin"))))
	var description map[string]any
	OK(t, json.Unmarshal(Must(os.ReadFile(filepath.Join(folder, "pack.json"))), &description))
	language := description["languages"].([]any)[0].(map[string]any)
	language["code"], language["name"], language["english"] = "xx", Cipher("cipher"), "Cipher"
	language["prompts"] = strings.Split(strings.TrimSpace(Cipher(string(Must(fs.ReadFile(builtIn, "prompts/en.txt"))))), "\n")
	description["name"], description["starter"], description["languages"] = "cipher", true, []any{language}
	if description["alphabet"] = Cipher(description["alphabet"].(string)); change != nil {
		change(description)
	}
	// A language model lists its characters after 16 bytes of heading.
	ngrams := Must(os.ReadFile(filepath.Join(folder, "en.lm")))
	for i := range binary.LittleEndian.Uint32(ngrams[8:]) {
		character := ngrams[16+4*i:]
		binary.LittleEndian.PutUint32(character, uint32([]rune(Cipher(string(rune(binary.LittleEndian.Uint32(character)))))[0]))
	}
	OK(t, os.WriteFile(filepath.Join(folder, "xx.lm"), ngrams, 0o600), os.WriteFile(filepath.Join(folder, "pack.json"), Must(json.Marshal(description)), 0o600))
	return folder
}
