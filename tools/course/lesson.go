// Package course turns the lessons' sources into pages. docs/site.md describes the format.
package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Lesson is one source, read.
type Lesson struct {
	Number         int
	Name           string // of its page, less .html
	Title, Summary string
	Blocks         []*Block
	Claims         []Claim
}

// Block is a stretch of Markdown, or else a figure, an exercise or a prediction.
type Block struct {
	Kind    string
	Name    string
	Text    string   // Markdown: the prose, a caption, a worked solution or a question
	Scene   string   // JSON, as written
	Solves  []string // what a student could do to solve an exercise
	Fails   []string // and to get it wrong
	Choices []Choice
	Blocks  []*Block // that a prediction reveals
}

// Choice is an answer that a prediction offers.
type Choice struct {
	Text    string
	IsRight bool
}

// Claim is a number or a phrase of the text, and how the engine bears it out.
type Claim struct {
	Shown    string
	Setup    string // a figure's name, and then what is done to it, between semicolons
	Quantity string
}

var (
	sourceName = regexp.MustCompile(`^\d+-(.+)\.md$`)
	claimMark  = regexp.MustCompile(`\[\[([^|\n]+)\|([^|\n]*)\|(.+?)\]\]`)
	choiceLine = regexp.MustCompile(`^- \[([ x])\] (.+)`)
)

// Read reads a folder's lessons, in the order of their files' names.
func Read(folder string) ([]*Lesson, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, file := range files {
		name := sourceName.FindStringSubmatch(file.Name())
		if name == nil {
			continue
		}
		source, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		lesson := &Lesson{Number: len(lessons) + 1, Name: name[1]}
		if err := lesson.parse(string(source)); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		lessons = append(lessons, lesson)
	}
	return lessons, nil
}

func (l *Lesson) parse(source string) (err error) {
	source = claimMark.ReplaceAllStringFunc(strings.ReplaceAll(source, "\r", ""), func(mark string) string {
		parts := claimMark.FindStringSubmatch(mark)
		l.Claims = append(l.Claims, Claim{strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2]), strings.TrimSpace(parts[3])})
		return strings.TrimSpace(parts[1])
	})
	parts := strings.SplitN(source, "\n\n", 3)
	if len(parts) < 3 || !strings.HasPrefix(parts[0], "# ") {
		return errors.New("a lesson begins with a title and a summary")
	}
	l.Title, l.Summary = parts[0][2:], parts[1]
	open := []*Block{{}}
	for line := range strings.Lines(parts[2]) {
		inner, fence := open[len(open)-1], append(strings.Fields(line), "", "", "")
		switch {
		case fence[0] != ":::":
			inner.take(line)
		case fence[1] != "":
			block := &Block{Kind: fence[1], Name: fence[2]}
			inner.Blocks, open = append(inner.Blocks, block), append(open, block)
		case len(open) == 1:
			return errors.New("a ::: closes nothing")
		default:
			err, open = cmp.Or(err, inner.finish()), open[:len(open)-1]
		}
	}
	if l.Blocks = open[0].Blocks; len(open) > 1 {
		return fmt.Errorf("a %s is not closed", open[len(open)-1].Kind)
	}
	return err
}

// take adds a line to a block that is open.
func (b *Block) take(line string) {
	choice := choiceLine.FindStringSubmatch(line)
	switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); {
	case b.Kind == "exercise" && key == "solves":
		b.Solves = append(b.Solves, value)
	case b.Kind == "exercise" && key == "fails":
		b.Fails = append(b.Fails, value)
	case b.Kind == "predict" && choice != nil:
		b.Choices = append(b.Choices, Choice{choice[2], choice[1] == "x"})
	case b.Kind != "" && b.Choices == nil:
		b.Text += line
	default:
		if len(b.Blocks) == 0 || b.Blocks[len(b.Blocks)-1].Kind != "" {
			b.Blocks = append(b.Blocks, &Block{})
		}
		b.Blocks[len(b.Blocks)-1].Text += line
	}
}

func (b *Block) finish() error {
	switch b.Kind {
	case "predict":
		return nil
	case "figure", "exercise":
		var scene json.RawMessage
		if err := json.NewDecoder(strings.NewReader(b.Text)).Decode(&scene); err != nil {
			return fmt.Errorf("%s %s must begin with a scene: %w", b.Kind, b.Name, err)
		}
		_, b.Text, _ = strings.Cut(b.Text, string(scene))
		b.Scene = string(scene)
		return nil
	}
	return fmt.Errorf("there is no kind of block %s", b.Kind)
}

// All lists the blocks, with those that predictions reveal.
func (l *Lesson) All() (all []*Block) {
	for _, b := range l.Blocks {
		all = append(append(all, b), b.Blocks...)
	}
	return all
}
