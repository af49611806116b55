package main

import (
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"permhook/internal/system"
)

const (
	// enterScreen switches to the terminal's second screen and hides the cursor. leaveScreen undoes both.
	enterScreen = "\x1b[?1049h\x1b[?25l"
	leaveScreen = "\x1b[?25h\x1b[?1049l"
	cursorHome  = "\x1b[H"
	eraseLine   = "\x1b[K"
	eraseBelow  = "\x1b[J"
	bell        = "\a"

	// refreshEvery is how often the watcher looks for asks.
	refreshEvery = 150 * time.Millisecond
)

// watchAsks runs the watcher on the terminal until the person quits.
func watchAsks() error {
	if !isTerminal(os.Stdin) || !followsEscapes() {
		return withHint(usagef("--watch needs a terminal"), listPendingHint)
	}
	store, err := openStore()
	if err != nil {
		return err
	}
	stop, err := store.Watch()
	if err != nil {
		return err
	}
	defer stop()

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	system.IgnoreSuspend() // a stopped watcher would keep calls waiting, and the terminal raw
	input := int(os.Stdin.Fd())
	before, err := term.MakeRaw(input)
	if err != nil {
		return err
	}
	defer func() { _ = term.Restore(input, before) }()
	printf(enterScreen)
	defer printf(leaveScreen)
	return runWatcher(signals)
}

func runWatcher(signals <-chan os.Signal) error {
	keys := make(chan keyPress)
	go readKeys(keys)
	resized := make(chan os.Signal, 1)
	system.NotifyResize(resized)
	ticks := time.Tick(refreshEvery)
	var (
		w      watcher
		screen screen
	)
	for {
		store, err := openStore() // anew, since a store has one budget for all its locks
		if err != nil {
			return err
		}
		if hasNew := w.refresh(store); hasNew {
			printf(bell)
		}
		screen.draw(&w)
		select {
		case <-ticks:
		case <-resized:
			screen.drawn = ""
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			return exitCode(128 + int(number))
		case key, isOpen := <-keys:
			if !isOpen || key.quits() {
				return nil
			}
			w.press(store, key)
		}
	}
}

// A keyPress is what one read of the terminal gave: a key, an escape sequence or pasted text.
type keyPress struct {
	text string
	at   time.Time
}

// quits is true for q, Ctrl-C and Ctrl-D.
func (k keyPress) quits() bool {
	return k.text == "q" || k.text == "\x04" || strings.Contains(k.text, "\x03")
}

func readKeys(keys chan<- keyPress) {
	defer close(keys)
	buffer := make([]byte, 4096)
	for {
		n, err := os.Stdin.Read(buffer)
		if err != nil {
			return
		}
		keys <- keyPress{string(buffer[:n]), time.Now()}
	}
}

// A screen redraws the terminal when there is something new to show.
type screen struct{ drawn string }

func (s *screen) draw(w *watcher) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	// The last column stays empty, since terminals differ in what they erase after writing to it.
	lines := w.view(width-1, height, time.Now())
	if text := cursorHome + strings.Join(lines, eraseLine+"\r\n") + eraseBelow; text != s.drawn {
		printf("%s", text)
		s.drawn = text
	}
	w.wasDrawn(time.Now())
}
