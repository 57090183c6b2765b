package export

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"inkfit/personalize/notes"
)

var (
	listItem     = regexp.MustCompile(`^(?:[-*.•·] ?([^-.\d ].*)|[-*] (.+)|(\d{1,2}) ?[.)](?: +|\b)(\D.*))$`)
	markdownSign = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&$]|^[-+=]")
	bareNumber   = regexp.MustCompile(`^(\d+)([.)])`)
)

func escapeMarkdown(text string) string {
	return bareNumber.ReplaceAllString(markdownSign.ReplaceAllString(text, `\$0`), `$1\$2`)
}

// writeMarkdown starts a paragraph at each wide gap, and a list item at each bullet or number.
func writeMarkdown(w io.Writer, pages []notes.Page) error {
	var texts []string
	for _, page := range pages {
		if text := markdownPage(slices.DeleteFunc(slices.Clone(page.Lines), func(l notes.Line) bool { return l.Text == "" })); text != "" {
			texts = append(texts, text)
		}
	}
	_, err := io.WriteString(w, strings.Join(texts, "\n---\n\n"))
	return err
}

func markdownPage(lines []notes.Line) string {
	if len(lines) == 0 {
		return ""
	}
	drops := make([]float64, len(lines)) // from the line before
	for i := 1; i < len(lines); i++ {
		drops[i] = lines[i].Upright().Centroid().Y - lines[i-1].Upright().Centroid().Y
	}
	usual := slices.Sorted(slices.Values(drops))[(len(drops)+1)/3]
	var text strings.Builder
	inList, bulletX := false, 0.0
	for i, line := range lines {
		item, left := listItem.FindStringSubmatch(line.Text), line.Upright().Bounds().Min.X
		apart := i > 0 && (drops[i] > 1.5*usual && usual > 0 || drops[i] < 0)
		runsOn := inList && item == nil && !apart && left > bulletX+line.Unit
		if i > 0 && !runsOn && (inList != (item != nil) || apart && !inList) {
			text.WriteString("\n")
		}
		switch {
		case runsOn:
			text.WriteString("  " + escapeMarkdown(line.Text))
		case item == nil:
			text.WriteString(escapeMarkdown(line.Text))
		case item[3] != "":
			text.WriteString(item[3] + ". " + escapeMarkdown(item[4]))
		default:
			text.WriteString("- " + escapeMarkdown(item[1]+item[2]))
		}
		if text.WriteString("\n"); item != nil {
			bulletX = left
		}
		inList = runsOn || item != nil
	}
	return text.String()
}
