package models

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"inkfit/assets"
)

// ErrUnknownLanguage is wrapped by the error for a language that no pack reads.
var ErrUnknownLanguage = errors.New("unknown language")

// Packs are all that inkfit can read with: the built-in packs, and those installed in a folder.
// Several goroutines may use them at once.
type Packs struct {
	fixed  []*Pack
	folder string

	opening sync.Mutex
	opened  map[fileVersion]*Pack // so that each installed pack's weights load once
}

// OpenPacks reads only the built-in packs' descriptions. folder need not exist, and may be "" for
// the built-in packs alone. The pack that INKFIT_PACK names is preferred to all.
func OpenPacks(folder string) (*Packs, error) {
	all := &Packs{folder: folder, opened: map[fileVersion]*Pack{}}
	descriptions, _ := fs.Glob(assets.Files, "packs/*/"+descriptionFile) // the pattern is valid
	for _, description := range descriptions {
		pack, err := openBuiltIn(path.Base(path.Dir(description)))
		if err != nil {
			return nil, err
		}
		if pack.Reads(DefaultLanguage) {
			all.fixed = slices.Insert(all.fixed, 0, pack)
		} else {
			all.fixed = append(all.fixed, pack)
		}
	}
	if folder := os.Getenv(PackVariable); folder != "" {
		pack, err := OpenPack(folder)
		if err != nil {
			return nil, err
		}
		all.Prefer(pack)
	}
	return all, nil
}

// Prefer puts a pack in the place of any that has its name or one of its languages. It must be
// called before the packs are shared.
func (ps *Packs) Prefer(pack *Pack) {
	ps.fixed = slices.Insert(slices.DeleteFunc(ps.fixed, pack.clashesWith), 0, pack)
}

// clashesWith says whether two packs cannot stand together: a language must lead to one pack, and
// a writer's models are kept under their pack's name.
func (p *Pack) clashesWith(other *Pack) bool {
	return p.Name == other.Name || slices.ContainsFunc(p.Codes(), other.Reads)
}

// All lists the usable packs, and says why each other installed one is not usable.
func (ps *Packs) All() (packs []*Pack, faults []error) {
	installed, faults := ps.installed()
	packs = slices.Clone(ps.fixed)
	for _, pack := range installed {
		if err := pack.checkBeside(packs); err != nil {
			faults = append(faults, err)
		} else {
			packs = append(packs, pack)
		}
	}
	return packs, faults
}

// For gives the pack that reads a language; with "", the default one. A built-in language never
// touches the folder.
func (ps *Packs) For(code string) (*Pack, error) {
	code = cmp.Or(code, DefaultLanguage)
	reads := func(p *Pack) bool { return p.Reads(code) }
	if at := slices.IndexFunc(ps.fixed, reads); at >= 0 {
		return ps.fixed[at], nil
	}
	packs, faults := ps.All()
	if at := slices.IndexFunc(packs, reads); at >= 0 {
		return packs[at], nil
	}
	return nil, errors.Join(unknownLanguage(code, packs...), errors.Join(faults...))
}

// Language finds a language in any pack; with "", the default one.
func (ps *Packs) Language(code string) (Language, error) {
	pack, err := ps.For(code)
	if err != nil {
		return Language{}, err
	}
	return pack.Language(cmp.Or(code, DefaultLanguage))
}

func unknownLanguage(code string, packs ...*Pack) error {
	var codes []string
	for _, pack := range packs {
		codes = append(codes, pack.Codes()...)
	}
	return fmt.Errorf("%w %q; inkfit reads %s", ErrUnknownLanguage, code, strings.Join(codes, ", "))
}
