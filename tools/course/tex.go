package course

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The lessons need sums, hats and partial derivatives, which Downhill's own formulas cannot write.
// So they are in a small part of TeX, and anything outside it is an error.

var texToken = regexp.MustCompile(`\\text\{[^}]*\}|\\[a-zA-Z]+|\\.|\d+(?:\{,\}\d{3})*(?:\.\d+)?|\S`)

var texSymbols = map[string]string{
	`\alpha`: "<mi>α</mi>", `\beta`: "<mi>β</mi>", `\epsilon`: "<mi>ε</mi>", `\eta`: "<mi>η</mi>", `\theta`: "<mi>θ</mi>",
	`\kappa`: "<mi>κ</mi>", `\lambda`: "<mi>λ</mi>", `\mu`: "<mi>μ</mi>", `\sigma`: "<mi>σ</mi>", `\partial`: "<mi>∂</mi>",
	`\nabla`: `<mi mathvariant="normal">∇</mi>`, `\ldots`: "<mi>…</mi>",
	`\sum`: "<mo>∑</mo>", `\cdot`: "<mo>⋅</mo>", `\times`: "<mo>×</mo>", `\approx`: "<mo>≈</mo>", `\gets`: `<mo stretchy="false">←</mo>`, `\in`: "<mo>∈</mo>",
	`\ln`: `<mi>ln</mi><mspace width="0.17em"></mspace>`, `\exp`: "<mi>exp</mi>", `\,`: `<mspace width="0.17em"></mspace>`, `\quad`: `<mspace width="1em"></mspace>`,
	"-": "<mo>−</mo>", "'": `<mo lspace="0" rspace="0">′</mo>`, "/": `<mo lspace="0" rspace="0">/</mo>`, "|": `<mo stretchy="false" lspace="0" rspace="0">|</mo>`,
}

var beforeSigns = strings.Fields(`= ( , + \gets \approx \cdot \times`)

// typeset turns TeX into MathML.
func typeset(tex string, display bool) (string, error) {
	p := texParser{tokens: texToken.FindAllString(tex, -1)}
	row := p.row("")
	if p.err != nil {
		return "", fmt.Errorf("in $%s$: %w", tex, p.err)
	}
	if display {
		return `<math displaystyle="true">` + row + "</math>", nil
	}
	return "<math>" + row + "</math>", nil
}

type texParser struct {
	tokens []string
	err    error
}

func (p *texParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *texParser) next() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

// row reads up to a closing token, and past it.
func (p *texParser) row(closer string) string {
	var out strings.Builder
	for last := "="; p.peek() != closer && p.err == nil; {
		// MathML takes a minus for a sign only at the start of a row.
		if token := p.peek(); token == "-" && slices.Contains(beforeSigns, last) {
			out.WriteString(`<mo form="prefix">−</mo>`)
			last = p.next()
		} else {
			last = token
			out.WriteString(p.scripted())
		}
	}
	p.next()
	return "<mrow>" + out.String() + "</mrow>"
}

func (p *texParser) scripted() string {
	tags := map[string]string{"_": "msub", "^": "msup", "_^": "msubsup"}
	if p.peek() == `\sum` {
		tags = map[string]string{"_": "munder", "^": "mover", "_^": "munderover"}
	}
	content, marks := p.atom(), ""
	for _, mark := range []string{"_", "^"} {
		if p.peek() == mark {
			marks += p.next()
			content += p.atom()
		}
	}
	if marks == "" {
		return content
	}
	return "<" + tags[marks] + ">" + content + "</" + tags[marks] + ">"
}

func (p *texParser) atom() string {
	token := p.next()
	switch symbol, known := texSymbols[token]; {
	case known:
		return symbol
	case token == "{":
		return p.row("}")
	case token == `\frac`:
		return "<mfrac>" + p.atom() + p.atom() + "</mfrac>"
	case token == `\sqrt`:
		return "<msqrt>" + p.atom() + "</msqrt>"
	case token == `\hat`:
		return `<mover accent="true">` + p.atom() + `<mo stretchy="false">ˆ</mo></mover>`
	case token == `\left`:
		return "<mrow><mo>" + p.next() + "</mo>" + p.row(`\right`) + "<mo>" + p.next() + "</mo></mrow>"
	case strings.HasPrefix(token, `\text{`):
		return "<mtext>" + html.EscapeString(strings.ReplaceAll(token[len(`\text{`):len(token)-1], " ", "\u00a0")) + "</mtext>"
	case token == "":
		p.err = fmt.Errorf("it ends too soon")
	case unicode.IsDigit(rune(token[0])):
		return "<mn>" + strings.ReplaceAll(token, "{,}", ",") + "</mn>"
	case len(token) == 1 && unicode.IsLetter(rune(token[0])):
		return "<mi>" + token + "</mi>"
	case len(token) == 1 && strings.ContainsAny(token, "()[]"):
		return `<mo stretchy="false">` + token + "</mo>"
	case len(token) == 1 && strings.ContainsAny(token, "+=<>,."):
		return "<mo>" + html.EscapeString(token) + "</mo>"
	default:
		p.err = fmt.Errorf("%s is not known", token)
	}
	return ""
}
