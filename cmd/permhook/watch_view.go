package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"permhook/rules"
)

const (
	// minWidth is the fewest columns in which an ask is shown.
	minWidth = 24
	// labelWidth is the room for the label of a detail.
	labelWidth = 9
	readyText  = "Your answer?"
)

// view returns the lines of the screen, which fit the given size. It notes how much of the ask they show.
func (w *watcher) view(width, height int, now time.Time) []string {
	rule := paint(rules.Pass, strings.Repeat("─", width))
	head := []string{cut(" permhook · "+w.title(), width), rule}
	var last []string
	if w.outcome != "" {
		last = []string{paint(w.outcomeEffect, cut(" "+w.outcome, width))}
	}
	if w.ask == nil {
		lines := slices.Concat(head, []string{""})
		lines = append(lines, indented("Asks appear here as they come. Press q to quit.", width)...)
		lines = append(append(lines, ""), last...)
		return lines[:min(len(lines), height)]
	}

	const fixedLines = 2 // the second rule and the prompt
	menuLines := len(indented("[o]nce  [s]ession  [a]lways  [r]eject  [n]ext  [q]uit", width))
	w.page = height - len(head) - fixedLines - menuLines - len(last)
	if width < minWidth || w.page < 1 {
		w.readyAt, w.page = time.Time{}, 0
		return []string{cut("Window too small", width)}
	}
	body := w.body(width)
	w.top = max(0, min(w.top, len(body)-w.page))
	end := min(len(body), w.top+w.page)
	w.isRead = w.isRead || end == len(body)
	lines := append(append(head, body[w.top:end]...), rule)
	lines = append(lines, indented(w.menu(), width)...)
	lines = append(lines, paint(rules.Ask, cut(" "+w.prompt(len(body)-end, now), width)))
	return append(lines, last...)
}

func (w *watcher) title() string {
	switch {
	case w.ask == nil:
		return "watching"
	case w.others == 0:
		return "1 ask"
	case w.othersAwaited > 0:
		return fmt.Sprintf("%d asks · %d more waiting", w.others+1, w.othersAwaited)
	}
	return fmt.Sprintf("%d asks", w.others+1)
}

func (w *watcher) body(width int) []string {
	var lines []string
	for _, line := range indented(plain(w.ask.ID)+"  "+w.status(), width) {
		lines = append(lines, paint(rules.Ask, line))
	}
	lines = append(append(lines, indented(describeOrigin(w.ask), width)...), "")
	for _, detail := range askDetails(w.ask) {
		label := detail.label
		for _, line := range wrap(detail.text, width-labelWidth) {
			lines = append(lines, paint(rules.Pass, fmt.Sprintf(" %-*s", labelWidth-1, label))+line)
			label = ""
		}
	}
	return lines
}

func (w *watcher) status() string {
	switch {
	case w.isAwaited:
		return "The call is waiting for you."
	case w.ask.Held:
		return "The call was held. If you approve, tell the agent to try again."
	}
	return "The host asks in its own prompt. An answer here is for later calls."
}

func (w *watcher) menu() string {
	var menu strings.Builder
	for _, choice := range w.choices() {
		menu.WriteString("[" + choice.word[:1] + "]" + choice.word[1:] + "  ")
	}
	return menu.String() + "[q]uit"
}

func (w *watcher) prompt(linesBelow int, now time.Time) string {
	switch {
	case linesBelow > 0:
		return fmt.Sprintf("↓ %d more: space scrolls", linesBelow)
	case w.isReady(now):
		return readyText
	}
	return "…"
}

func indented(text string, width int) []string {
	const indent = " "
	lines := wrap(text, width-len(indent))
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}

// wrap breaks a text into lines of at most width columns, after a space where it can. It drops nothing.
func wrap(text string, width int) []string {
	var lines []string
	for text != "" {
		line := fitting(text, max(width, 2))
		if space := strings.LastIndexByte(line, ' '); line != text && space > 0 {
			line = line[:space+1]
		}
		lines, text = append(lines, line), text[len(line):]
	}
	return lines
}

// cut shortens a text to width columns.
func cut(text string, width int) string {
	if fitting(text, width) == text {
		return text
	}
	return fitting(text, width-1) + "…"
}

// fitting returns the start of a text that is sure to fit in width columns. Terminals differ in which characters they
// draw wide, so it allows two columns for all that may be.
func fitting(text string, width int) string {
	for i, r := range text {
		width--
		if isPunctuation := r >= 0x2000 && r < 0x2300; r >= 0x1100 && !isPunctuation {
			width--
		}
		if width < 0 {
			return text[:i]
		}
	}
	return text
}
