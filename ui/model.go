package ui

import (
	"context"
	"sync"

	"inkfit/models"
	"inkfit/personalize"
	"inkfit/personalize/notes"
	"inkfit/store"
)

// liveModel is the present writer's model, loaded at first use. Any goroutine may use it.
type liveModel struct {
	load    func() (personalize.Model, error)
	inUse   sync.Mutex
	readers map[string]*notes.Reader // by language
	opened  []*models.Reader
}

func newLiveModel(home *personalize.Home, writer store.Writer, rebuilding func(share float64)) *liveModel {
	return &liveModel{readers: map[string]*notes.Reader{}, load: sync.OnceValues(func() (personalize.Model, error) {
		return home.Model(context.Background(), writer, rebuilding)
	})}
}

// use lends the reader of a language.
func (m *liveModel) use(language string, work func(*notes.Reader) error) error {
	m.inUse.Lock()
	defer m.inUse.Unlock()
	if m.readers[language] == nil {
		model, err := m.load()
		if err != nil {
			return err
		}
		lines, err := model.NewReader(language)
		if err != nil {
			return err
		}
		m.readers[language], m.opened = notes.NewLiveReader(lines), append(m.opened, lines)
	}
	return work(m.readers[language])
}

func (m *liveModel) release() {
	m.inUse.Lock()
	defer m.inUse.Unlock()
	for _, lines := range m.opened {
		lines.Close()
	}
	m.readers, m.opened = map[string]*notes.Reader{}, nil
}

// reloadModel follows a change of writer, model or lexicon.
func (a *app) reloadModel() { a.useModel(a.writer) }

// useModel loads a writer's model at once, so that the first stroke does not wait for it.
func (a *app) useModel(writer store.Writer) {
	old, language := a.model, writer.Language
	a.model = newLiveModel(a.home, writer, func(share float64) {
		a.queue.post(func() {
			a.say(map[bool]string{true: "inkfit has a new base model, and is rebuilding yours from your lines…"}[share < 1])
		})
	})
	fresh := a.model
	compute(a, func() (struct{}, error) {
		if old != nil {
			old.release()
		}
		if language == "" {
			return struct{}{}, nil
		}
		return struct{}{}, fresh.use(language, func(*notes.Reader) error { return nil })
	}, func(struct{}) {})
	if a.onModel != nil {
		a.onModel()
	}
}
