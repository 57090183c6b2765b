package personalize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"inkfit/ink"
	"inkfit/models"
	"inkfit/models/ctc"
	"inkfit/store"
)

// What users are told wherever they meet a starter model or a prompt.
const (
	StarterNotice = "A starter model was trained on synthetic ink and has never been measured on real lines, so it may misread much until it has learned your hand."
	PromptsNotice = "The built-in prompts are model-written, and may have mistakes."
)

// In is the writer as they write another language; with "", their own. A writer's language decides
// the pack, and so the lines, runs and model, that Home's methods use.
func In(writer store.Writer, language string) store.Writer {
	writer.Language = cmp.Or(language, writer.Language, models.DefaultLanguage)
	return writer
}

// PackLines are a writer's lines in the languages of a pack, the oldest first.
func (h *Home) PackLines(writer int64, pack *models.Pack) ([]store.Line, error) {
	lines, err := h.Lines(writer)
	return slices.DeleteFunc(lines, func(line store.Line) bool { return !pack.Reads(line.Language) }), err
}

// packAndLines gives the pack of the writer's language, and their lines for it.
func (h *Home) packAndLines(writer store.Writer) (*models.Pack, []store.Line, error) {
	pack, err := h.Packs.For(writer.Language)
	if err != nil {
		return nil, nil, err
	}
	lines, err := h.PackLines(writer.ID, pack)
	return pack, lines, err
}

// spellsMost says whether a pack's alphabet has at least half of a text's letters.
func spellsMost(pack *models.Pack, text string) bool {
	known, unknown := ctc.Alphabet(pack.Alphabet).Encode(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text))
	return len(known) >= len(unknown)
}

// otherScript gives the pack whose script a text is in, if that is not the language's, or else nil.
func otherScript(packs *models.Packs, language, text string) *models.Pack {
	if own, err := packs.For(language); err != nil || spellsMost(own, text) {
		return nil
	}
	all, _ := packs.All()
	if at := slices.IndexFunc(all, func(pack *models.Pack) bool { return spellsMost(pack, text) }); at >= 0 {
		return all[at]
	}
	return nil
}

// Example is labelled ink, ready to store. Text in another pack's script, such as an English word in a
// Hindi note, goes to that pack's first language, so that it trains the model that can spell it.
func (h *Home) Example(line ink.Line, origin store.Origin) store.Line {
	if other := otherScript(h.Packs, line.Language, line.Text); other != nil {
		line.Language = other.Languages[0].Code
	}
	return store.NewLine(line, origin)
}

// CheckScript refuses lines whose labels are, as a whole, in the script of another language.
func CheckScript(packs *models.Packs, language string, lines []ink.Line) error {
	var labels strings.Builder
	for _, line := range lines {
		labels.WriteString(line.Text)
	}
	if other := otherScript(packs, language, labels.String()); other != nil {
		return fmt.Errorf("the labels are in the script of %s, but the language is %s; choose theirs, as with --lang %s",
			strings.Join(other.Codes(), ", "), language, other.Codes()[0])
	}
	return nil
}
