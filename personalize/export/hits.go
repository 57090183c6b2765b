package export

import (
	"html/template"
	"io"
	"slices"

	"inkfit/assets"
	"inkfit/ink"
	"inkfit/ink/format"
	"inkfit/ink/render"
	"inkfit/personalize"
	"inkfit/personalize/notes"
)

const hitsPage = `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Search - inkfit</title>
<style>body{font:16px system-ui,inkfit,sans-serif;max-width:50rem;margin:2rem auto}svg{fill:none;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}p{margin:1.5rem 0 0}</style>
{{range .}}<p><b>{{.Note}}</b>, page {{.Page}}, line {{.Line}}: {{.Text}}</p>
<svg viewBox="0 0 900 70"><path stroke="#889" d="{{.Rest}}"/><path stroke="#1560d8" stroke-width="3" d="{{.Matched}}"/></svg>
{{else}}<p>Nothing was found.</p>{{end}}</html>
`

// SaveHits writes an HTML page that shows the ink of the best hits, with the matching words marked.
func SaveHits(path string, home *personalize.Home, hits []notes.Hit) error {
	const most = 200
	type shown struct {
		notes.Hit
		Matched, Rest string
	}
	var rows []shown
	for _, hit := range hits[:min(len(hits), most)] {
		matched, rest, err := hit.Ink(home)
		if err != nil {
			return err
		}
		fitted := render.Fit(slices.Concat(matched, rest), ink.Box{Min: ink.Point{X: 3, Y: 3}, Max: ink.Point{X: 897, Y: 67}})
		rows = append(rows, shown{hit, render.SVGPath(fitted[:len(matched)]), render.SVGPath(fitted[len(matched):])})
	}
	return format.WriteFile(path, func(w io.Writer) error {
		return assets.WritePage(w, template.Must(template.New("").Parse(hitsPage)), rows)
	})
}
