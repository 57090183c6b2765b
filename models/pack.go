// Package models turns a line of ink into text.
package models

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/models/ctc"
	"inkfit/models/lm"
	"inkfit/models/network"
)

// PackVariable names the environment variable whose folder takes a built-in pack's place.
const PackVariable = "INKFIT_PACK"

// DefaultLanguage is read when neither the user nor the writer names another.
const DefaultLanguage = "en"

// ErrDamagedPack is wrapped by the error for a pack's file that cannot be used, and says what to do.
var ErrDamagedPack = errors.New("replace the pack with a whole copy")

// Language is one of the languages that a pack reads.
type Language struct {
	Code     string      `json:"code"`
	Name     string      `json:"name"`              // in the language itself
	English  string      `json:"english,omitempty"` // its name in English
	Decoding lm.Settings `json:"decoding"`
	Prompts  []string    `json:"prompts,omitempty"` // in place of the built-in ones
}

// Title names the language both to those who read its script and to those who do not.
func (l Language) Title() string {
	if l.English == "" || l.English == l.Name {
		return l.Name
	}
	return l.English + " (" + l.Name + ")"
}

// The files of a pack. Each language also has CODE.lm.
const (
	descriptionFile = "pack.json"
	encoderFile     = "encoder.safetensors"
	headFile        = "head.safetensors"
)

// Pack is a base recognizer: an alphabet, an encoder, a head and language models. Its exported
// fields are those of pack.json.
type Pack struct {
	Name        string      `json:"name"`
	Alphabet    string      `json:"alphabet"`
	Encoder     string      `json:"encoder,omitempty"` // the sibling folder that holds a shared encoder
	Starter     bool        `json:"starter,omitempty"` // trained on synthetic ink alone
	View        ink.View    `json:"view"`
	Quantized   bool        `json:"quantized"` // read in int8
	Calibration Calibration `json:"calibration"`
	Languages   []Language  `json:"languages"`

	// These two load what they need at first use. The ID changes whenever the weights, the alphabet or the view do.
	ID      func() (string, error)          `json:"-"`
	Weights func() (network.Weights, error) `json:"-"`
	ngrams  map[string]func() (*lm.Model, error)
	source  string // where it came from, for errors
	read    partReader
}

// partReader gives a file of a pack: from the pack's own folder or, if one is named, from a sibling.
type partReader func(sibling, name string) ([]byte, error)

// Personal is what fine-tuning has changed in a base. The zero value changes nothing.
type Personal struct {
	Symbols string          // characters added to the alphabet
	Weights network.Weights // tuned and added tensors
}

// OpenPack opens the pack in a folder. With "", it is the one that reads the default language:
// that of INKFIT_PACK, or else the built-in one.
func OpenPack(folder string) (*Pack, error) {
	if folder = cmp.Or(folder, os.Getenv(PackVariable)); folder == "" {
		return openBuiltIn("latin")
	}
	whole, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	return openPack(folder, func(sibling, name string) ([]byte, error) {
		if sibling != "" {
			return readPart(os.DirFS(filepath.Dir(whole)), path.Join(sibling, name))
		}
		return readPart(os.DirFS(whole), name)
	})
}

func openBuiltIn(folder string) (*Pack, error) {
	return openPack("built in", func(sibling, name string) ([]byte, error) {
		return assets.Files.ReadFile(path.Join("packs", cmp.Or(sibling, folder), name))
	})
}

// largestPart is in bytes, far above any network that reads in time.
const largestPart = 128 << 20

func readPart(files fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(files, name); err == nil && (!info.Mode().IsRegular() || info.Size() > largestPart) {
		return nil, fmt.Errorf("not an ordinary file of at most %d MiB", largestPart>>20)
	}
	return fs.ReadFile(files, name)
}

func openPack(source string, read partReader) (*Pack, error) {
	p := &Pack{ngrams: map[string]func() (*lm.Model, error){}, source: source, read: read}
	if err := p.load(descriptionFile, func(data []byte) error {
		return json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), p)
	}); err != nil {
		return nil, err
	}
	p.ID = sync.OnceValues(func() (string, error) {
		sum := sha256.New()
		add := func(data []byte) error {
			_, err := sum.Write(data)
			return err
		}
		err := cmp.Or(p.load(encoderFile, add), p.load(headFile, add), add([]byte(p.Alphabet+string(p.View))))
		return p.Name + "-" + hex.EncodeToString(sum.Sum(nil)[:6]), err
	})
	p.Weights = sync.OnceValues(func() (network.Weights, error) {
		weights := network.Weights{}
		add := func(data []byte) error {
			part, err := network.Decode(data)
			weights = weights.With(part)
			return err
		}
		err := cmp.Or(p.load(encoderFile, add), p.load(headFile, func(data []byte) error {
			return cmp.Or(add(data), weights.Check(ctc.Alphabet(p.Alphabet).Classes()))
		}))
		return weights, err
	})
	for _, language := range p.Languages {
		p.ngrams[language.Code] = sync.OnceValues(func() (model *lm.Model, err error) {
			err = p.load(language.Code+".lm", func(data []byte) (err error) {
				model, err = lm.Parse(data)
				return err
			})
			return model, err
		})
	}
	return p, nil
}

// load reads and parses one file, and names both it and the pack in any error.
func (p *Pack) load(name string, parse func([]byte) error) error {
	sibling := ""
	if name == encoderFile {
		sibling = p.Encoder
	}
	data, err := p.read(sibling, name)
	if err == nil {
		err = parse(data)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return fmt.Errorf("model pack (%s): %s: %w; %w", p.source, path.Join(sibling, name), err, ErrDamagedPack)
	}
	return nil
}

// Reads says whether a language is one of the pack's.
func (p *Pack) Reads(code string) bool { return slices.Contains(p.Codes(), code) }

// Codes are those of the pack's languages.
func (p *Pack) Codes() (codes []string) {
	for _, language := range p.Languages {
		codes = append(codes, language.Code)
	}
	return codes
}

// Language finds a language by its code.
func (p *Pack) Language(code string) (Language, error) {
	at := slices.Index(p.Codes(), code)
	if at < 0 {
		return Language{}, unknownLanguage(code, p)
	}
	return p.Languages[at], nil
}
