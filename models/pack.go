// Package models turns a line of ink into text.
package models

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/models/ctc"
	"inkfit/models/lm"
	"inkfit/models/network"
)

// PackVariable names the environment variable whose folder takes the built-in pack's place.
const PackVariable = "INKFIT_PACK"

// DefaultLanguage is read when neither the user nor the writer names another.
const DefaultLanguage = "en"

// Language is one of the languages that a pack reads.
type Language struct {
	Code     string      `json:"code"`
	Name     string      `json:"name"`
	Decoding lm.Settings `json:"decoding"`
}

// Pack is a base recognizer: an alphabet, an encoder, a head and language models. Its exported
// fields are those of pack.json.
type Pack struct {
	Name        string      `json:"name"`
	Alphabet    string      `json:"alphabet"`
	View        ink.View    `json:"view"`
	Quantized   bool        `json:"quantized"` // read in int8
	Calibration Calibration `json:"calibration"`
	Languages   []Language  `json:"languages"`

	// These two load what they need at first use. The ID changes whenever the weights or the alphabet do.
	ID      func() (string, error)          `json:"-"`
	Weights func() (network.Weights, error) `json:"-"`
	ngrams  map[string]func() (*lm.Model, error)
}

// Personal is what fine-tuning has changed in a base. The zero value changes nothing.
type Personal struct {
	Symbols string          // characters added to the alphabet
	Weights network.Weights // tuned and added tensors
}

// OpenPack opens the pack in a folder. With "", it is the one that INKFIT_PACK names, or else
// the built-in one.
func OpenPack(folder string) (*Pack, error) {
	if folder = cmp.Or(folder, os.Getenv(PackVariable)); folder != "" {
		return openPack(os.DirFS(folder), folder)
	}
	files, err := fs.Sub(assets.Files, "packs/latin")
	if err != nil {
		return nil, err
	}
	return openPack(files, "built in")
}

func openPack(files fs.FS, source string) (*Pack, error) {
	// load reads and parses one file, and names both it and the pack in any error.
	load := func(name string, parse func([]byte) error) error {
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = parse(data)
		}
		if err != nil {
			return fmt.Errorf("model pack (%s): %s: %w; replace the pack with a whole copy", source, name, err)
		}
		return nil
	}
	p := &Pack{ngrams: map[string]func() (*lm.Model, error){}}
	if err := load("pack.json", func(data []byte) error { return json.Unmarshal(data, p) }); err != nil {
		return nil, err
	}
	const encoder, head = "encoder.safetensors", "head.safetensors"
	p.ID = sync.OnceValues(func() (string, error) {
		sum := sha256.New()
		add := func(data []byte) error {
			_, err := sum.Write(data)
			return err
		}
		err := cmp.Or(load(encoder, add), load(head, add), add([]byte(p.Alphabet)))
		return p.Name + "-" + hex.EncodeToString(sum.Sum(nil)[:6]), err
	})
	p.Weights = sync.OnceValues(func() (network.Weights, error) {
		weights := network.Weights{}
		add := func(data []byte) error {
			part, err := network.Decode(data)
			weights = weights.With(part)
			return err
		}
		err := cmp.Or(load(encoder, add), load(head, func(data []byte) error {
			return cmp.Or(add(data), weights.Check(ctc.Alphabet(p.Alphabet).Classes()))
		}))
		return weights, err
	})
	for _, language := range p.Languages {
		p.ngrams[language.Code] = sync.OnceValues(func() (model *lm.Model, err error) {
			err = load(language.Code+".lm", func(data []byte) (err error) {
				model, err = lm.Parse(data)
				return err
			})
			return model, err
		})
	}
	return p, nil
}

// Language finds a language by its code.
func (p *Pack) Language(code string) (Language, error) {
	var codes []string
	for _, language := range p.Languages {
		if language.Code == code {
			return language, nil
		}
		codes = append(codes, language.Code)
	}
	return Language{}, fmt.Errorf("unknown language %q; inkfit reads %s", code, strings.Join(codes, ", "))
}
