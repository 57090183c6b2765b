package dataset

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"inkfit/ink/synth"
	"inkfit/models/ctc"
)

//go:embed scripts
var descriptions embed.FS

// Script describes a writing system that is learned from fonts alone, and its languages. Its
// exported fields are those of a description file. In paths, $DATA stands for the data folder.
type Script struct {
	Name            string     `toml:"-"`                // the file's, and so the pack's
	Unicode         string     `toml:"script"`           // as Unicode names it
	More            string     `toml:"more"`             // letters and digits to learn, even if the text has too few
	Fonts           []string   `toml:"fonts"`            // folders; fonts of other scripts in them are passed over
	ValidationFonts []string   `toml:"validation_fonts"` // beginnings of file names, in small letters
	Languages       []Language `toml:"language"`

	data string
}

// Language is one language of a Script.
type Language struct {
	Code    string   `toml:"code"`
	Name    string   `toml:"name"`
	English string   `toml:"english"`
	Text    []string `toml:"text"`  // files of sentences
	Words   []string `toml:"words"` // files that start each row with a word

	Corpus *Corpus `toml:"-"`
}

// BuiltInScripts names the descriptions of the scripts that inkfit ships.
func BuiltInScripts() (names []string) {
	entries, _ := descriptions.ReadDir("scripts") // they are embedded
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return names
}

var languageCode = regexp.MustCompile(`^[a-z]{2,3}(-[A-Za-z0-9]+)*$`)

// Describe reads a description: a .toml file, or one of BuiltInScripts.
func Describe(source, data string) (s Script, err error) {
	var metadata toml.MetaData
	if slices.Contains(BuiltInScripts(), source) {
		metadata, err = toml.DecodeFS(descriptions, "scripts/"+source+".toml", &s)
	} else {
		metadata, err = toml.DecodeFile(source, &s)
	}
	switch s.Name, s.data = strings.TrimSuffix(filepath.Base(source), ".toml"), data; {
	case err != nil:
	case len(metadata.Undecoded()) > 0:
		err = fmt.Errorf("unknown key %s", metadata.Undecoded()[0])
	case unicode.Scripts[s.Unicode] == nil:
		err = fmt.Errorf("Unicode has no script named %q; its names are such as Cyrillic and Greek", s.Unicode) //nolint:staticcheck // a proper noun
	case len(s.Languages) == 0 || slices.ContainsFunc(s.Languages, func(l Language) bool { return !languageCode.MatchString(l.Code) || l.Name == "" }):
		err = errors.New("each [[language]], of at least one, needs a name and a code such as ru")
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", source, err)
	}
	return s, nil
}

func (s Script) path(described string) string { return strings.ReplaceAll(described, "$DATA", s.data) }

// ReadCorpora keeps the languages with these codes, or all if there are none, and fills in each one's Corpus.
func (s *Script) ReadCorpora(codes []string) error {
	// A word is rare only if it is so in all the script's languages, since they share a head.
	texts, counts := map[string]tokenized{}, map[string]int{}
	for _, language := range s.Languages {
		text, err := s.tokenize(language)
		if err != nil {
			return err
		}
		texts[language.Code] = text
		for word, count := range text.counts {
			counts[strings.ToLower(word)] += count
		}
	}
	heldOut := func(word string) bool {
		return Validation.Holds(word) && counts[strings.ToLower(word)] <= rarestWords && utf8.RuneCountInString(word) > 3
	}
	s.Languages = slices.DeleteFunc(s.Languages, func(l Language) bool { return codes != nil && !slices.Contains(codes, l.Code) })
	if len(s.Languages) == 0 {
		return fmt.Errorf("%s has none of the languages %v", s.Name, codes)
	}
	for i, language := range s.Languages {
		c := newCorpus(texts[language.Code], s.More, heldOut)
		if s.Languages[i].Corpus = c; len(c.running) < fewestWords || len(c.validation) == 0 {
			return fmt.Errorf("%v: %d words in the script %s; a language needs at least %d, and some rare ones", language.Text, len(c.running), s.Unicode, fewestWords)
		}
	}
	return nil
}

// Alphabet is every unit that the languages' corpora can spell, in Unicode's order.
func (s Script) Alphabet() ctc.Alphabet {
	units := []rune(" " + sharedSigns)
	for _, language := range s.Languages {
		units = append(units, language.Corpus.units...)
	}
	slices.Sort(units)
	return slices.Compact(units)
}

// ReadFonts reads the script's fonts on one side of the split. It follows ReadCorpora.
func (s Script) ReadFonts(split Split) (fonts []*synth.Font, err error) {
	sample := strings.Join(s.Languages[0].Corpus.running[:min(3000, len(s.Languages[0].Corpus.running))], " ")
	for _, folder := range s.Fonts {
		err := filepath.WalkDir(s.path(folder), func(path string, _ fs.DirEntry, err error) error {
			name, extension := strings.ToLower(filepath.Base(path)), strings.ToLower(filepath.Ext(path))
			validation := slices.ContainsFunc(s.ValidationFonts, func(start string) bool { return strings.HasPrefix(name, start) })
			if err != nil || !slices.Contains([]string{".ttf", ".otf", ".woff"}, extension) || validation != (split == Validation) {
				return err
			}
			content, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			font, err := synth.ParseShapedFont(strings.TrimSuffix(name, extension), content, sample)
			if err == nil {
				fonts = append(fonts, font)
			} else if !errors.Is(err, synth.ErrLacksLetters) {
				return fmt.Errorf("%s: %w", path, err)
			}
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if fonts == nil {
		return nil, fmt.Errorf("%s: no font in %v has its letters and is on the side %q of validation_fonts", s.Name, s.Fonts, split)
	}
	return fonts, nil
}
