package notes

import (
	"context"

	"inkfit/personalize"
)

// Reader gives the writer's reader of a language. It loads at first use, and stays until Close.
func (l *Library) Reader(ctx context.Context, language string) (*Reader, error) {
	writer := personalize.In(l.Writer, language)
	if reader := l.readers[writer.Language]; reader != nil {
		return reader, nil
	}
	model, err := l.Home.Model(ctx, writer, l.Progress)
	if err != nil {
		return nil, err
	}
	lines, err := model.NewReader(writer.Language)
	if err != nil {
		return nil, err
	}
	reader := NewReader(lines)
	if l.Live {
		reader = NewLiveReader(lines)
	}
	if reader.Model = model; l.readers == nil {
		l.readers = map[string]*Reader{}
	}
	l.readers[writer.Language] = reader
	return reader, nil
}

// Close frees the readers. A later use loads the writer's models afresh.
func (l *Library) Close() {
	for _, reader := range l.readers {
		reader.lines.Close()
	}
	l.readers = nil
}
