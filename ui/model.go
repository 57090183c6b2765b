package ui

import (
	"context"
	"sync"

	"inkfit/personalize/notes"
	"inkfit/store"
)

// liveModel is the present writer's readers, loaded at first use. Any goroutine may use it.
type liveModel struct {
	inUse   sync.Mutex
	library notes.Library
}

// use lends the reader of a language.
func (m *liveModel) use(language string, work func(*notes.Reader) error) error {
	m.inUse.Lock()
	defer m.inUse.Unlock()
	reader, err := m.library.Reader(context.Background(), language)
	if err != nil {
		return err
	}
	return work(reader)
}

func (m *liveModel) release() {
	m.inUse.Lock()
	defer m.inUse.Unlock()
	m.library.Close()
}

// reloadModel follows a change of writer, language, model or lexicon.
func (a *app) reloadModel() { a.useModel(a.writer) }

// useModel loads a writer's model at once, so that the first stroke does not wait for it.
func (a *app) useModel(writer store.Writer) {
	old, fresh := a.model, &liveModel{library: notes.Library{Home: a.home, Writer: writer, Live: true, Progress: func(share float64) {
		a.queue.post(func() {
			a.say(either(share < 1, "inkfit has a new base model, and is rebuilding yours from your lines…", ""))
		})
	}}}
	a.model = fresh
	a.compute(func() error {
		if old != nil {
			old.release()
		}
		if writer.Language == "" {
			return nil
		}
		return fresh.use(writer.Language, func(*notes.Reader) error { return nil })
	}, func() {})
	if a.onModel != nil {
		a.onModel()
	}
}
