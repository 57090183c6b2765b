package ui

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Work leaves Fyne's goroutine, and comes back to it, only in this file.

// queue runs saves and loads one after another, so that a load sees every earlier save and the
// pen never waits for the disk.
type queue struct {
	tasks   chan func()
	closing chan struct{}
	retry   func(err error, answer chan<- bool)
}

func newQueue(retry func(error, chan<- bool)) *queue {
	q := &queue{make(chan func(), 1<<14), make(chan struct{}), retry}
	go func() {
		for task := range q.tasks {
			task()
		}
	}()
	return q
}

// finish waits for what is queued, once the window has gone.
func (q *queue) finish() {
	close(q.closing)
	done := make(chan struct{})
	q.tasks <- func() { close(done) }
	<-done
}

// post runs a function on Fyne's goroutine, unless the window has gone.
func (q *queue) post(run func()) {
	select {
	case <-q.closing:
	default:
		fyne.Do(run)
	}
}

// save keeps ink. If it fails, as on a full disk, it and all later saves wait for the writer's answer.
func (a *app) save(work func() error) {
	q := a.queue
	q.tasks <- func() {
		for err := work(); err != nil; err = work() {
			answer := make(chan bool, 1)
			q.post(func() { q.retry(err, answer) })
			select {
			case again := <-answer:
				if !again {
					return
				}
			case <-q.closing:
				return
			}
		}
	}
}

// deliver shows an error, or else passes a result to the screen that asked for it if that is still up.
func deliver[T any](a *app, work func() (T, error), done func(T)) func() {
	visit := a.visit
	return func() {
		result, err := work()
		a.queue.post(func() {
			if !a.fail(err) && visit == a.visit {
				done(result)
			}
		})
	}
}

// load runs short work on the store, after all that is queued.
func load[T any](a *app, work func() (T, error), done func(T)) {
	a.queue.tasks <- deliver(a, work, done)
}

// change is a load with no result.
func (a *app) change(work func() error, done func()) {
	load(a, func() (struct{}, error) { return struct{}{}, work() }, func(struct{}) { done() })
}

// compute runs work that must not hold up the saves.
func compute[T any](a *app, work func() (T, error), done func(T)) { go deliver(a, work, done)() }

// compute is the same for work with no result.
func (a *app) compute(work func() error, done func()) {
	compute(a, func() (struct{}, error) { return struct{}{}, work() }, func(struct{}) { done() })
}

// afterSaves runs on Fyne's goroutine once the strokes that are still being saved have been.
func (a *app) afterSaves(next func()) { a.change(func() error { return nil }, next) }

// statusBar shows the one long job that may be running, on every screen.
type statusBar struct {
	view     *fyne.Container
	label    *widget.Label
	bar      *widget.ProgressBar
	controls *fyne.Container
	cancel   context.CancelFunc // nil when no job runs
}

func newStatusBar() *statusBar {
	s := &statusBar{label: &widget.Label{Truncation: fyne.TextTruncateEllipsis}, bar: widget.NewProgressBar()}
	s.controls = container.NewHBox(sized(260, 0, s.bar), widget.NewButton("Cancel", func() { s.cancel() }))
	s.controls.Hide()
	s.view = container.NewBorder(nil, nil, gap(6), container.New(layout.NewCustomPaddedLayout(0, 6, 0, 10), s.controls), sized(0, 42, s.label))
	return s
}

func (a *app) say(message string) { a.status.label.SetText(message) }

// runJob runs long work with progress, time left and Cancel. done is called whatever screen is up.
func (a *app) runJob(title string, work func(ctx context.Context, progress func(share float64)) error, done func()) {
	s := a.status
	if s.cancel != nil {
		a.fail(errors.New("another job is still running; wait for it, or cancel it at the bottom of the window"))
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	s.bar.SetValue(0)
	s.controls.Show()
	a.say(title + "…")
	var throttle sync.Mutex
	started, shown := time.Now(), time.Time{}
	progress := func(share float64) {
		throttle.Lock()
		defer throttle.Unlock()
		if share > 0 && time.Since(shown) > 300*time.Millisecond {
			shown = time.Now()
			left := time.Duration(float64(time.Since(started))*(1-share)/share + float64(time.Second)).Truncate(time.Second)
			a.queue.post(func() {
				s.bar.SetValue(share)
				a.say(fmt.Sprintf("%s: about %s left. You can go on writing.", title, left))
			})
		}
	}
	run := func() {
		err := work(ctx, progress)
		a.queue.post(func() {
			cancel()
			s.cancel = nil
			s.controls.Hide()
			if a.say(""); errors.Is(err, context.Canceled) {
				a.say("Cancelled.")
			} else if !a.fail(err) {
				done()
			}
		})
	}
	a.queue.tasks <- func() { go run() }
}
