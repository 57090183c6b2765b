package personalize

import (
	"context"

	"inkfit/ink"
	"inkfit/ink/synth"
	"inkfit/models"
	"inkfit/personalize/report"
	"inkfit/store"
)

// SampleLines is an enrolment by the synthetic sample writer.
func SampleLines(language string, seed uint64) []ink.Line {
	return synth.SampleLines(FirstPrompts(Prompts(language), UsualLines), seed)
}

// Demo imports lines and personalizes on them, in a home that is only ever in memory.
func Demo(ctx context.Context, pack *models.Pack, name, language string, lines []ink.Line, options Options) (r report.Report, err error) {
	home := &Home{}
	if home.Packs, err = models.OpenPacks(""); err != nil {
		return r, err
	}
	if home.Store, err = store.OpenInMemory(); err != nil {
		return r, err
	}
	defer home.Close()
	home.Packs.Prefer(pack)
	if _, err := home.Import(name, language, lines); err != nil {
		return r, err
	}
	writer, err := home.Writer(name)
	if err != nil {
		return r, err
	}
	return home.Personalize(ctx, writer, options)
}
