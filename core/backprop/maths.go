package backprop

import (
	"downhill/core/formula"
	"downhill/core/words"
)

// maths is a pointer because copying a formula.Math takes much code in WebAssembly.
type maths = *formula.Math

func element(tag string, items ...maths) maths {
	m := &formula.Math{Tag: tag}
	put(m, items...)
	return m
}

func put(to maths, items ...maths) {
	for _, item := range items {
		to.Children = append(to.Children, *item)
	}
}

func row(items ...maths) maths { return element("mrow", items...) }

func sign(text string) maths { return new(formula.Operator(text)) }

func word(p words.Phrase) maths { return &formula.Math{Tag: "mtext", Text: p.String() + "\u2009"} }

func symbol(name string) maths { return new(formula.Symbol(name)) }

func numeral(x float64) maths { return new(formula.Numeral(x, 4)) }

func typeset(e *formula.Expr, values map[string]float64) maths { return new(e.Typeset(values)) }

// operand is a number that follows a sign.
func operand(x float64) maths {
	if x < 0 {
		return row(&formula.Math{Tag: "mo", Text: "(", Rigid: true}, numeral(x), &formula.Math{Tag: "mo", Text: ")", Rigid: true})
	}
	return numeral(x)
}

func derivative(of, by maths) maths {
	return element("mfrac", row(symbol("∂"), of), row(symbol("∂"), by))
}

func (n *Node) symbol() maths { return symbol(n.Name) }

func (n *Node) label() string { return formula.Label(n.Name) }

func (e *Edge) symbol() maths { return derivative(e.To.symbol(), e.From.symbol()) }

// sum adds a term to a row.
func sum(terms maths, term ...maths) {
	if len(terms.Children) > 0 {
		put(terms, sign("+"))
	}
	put(terms, term...)
}

// equate adds an equation. It leaves out a side that is empty, or only repeats the one before.
// A long sum may break before each +.
func (k *Working) equate(sides ...maths) {
	pieces, last := row(sides[0]), sides[0]
	for _, side := range sides[1:] {
		if side == nil || side.Text == "" && side.Children == nil || side.MathML() == last.MathML() {
			continue
		}
		piece := row(sign("="))
		if last = side; len(side.Children) <= 5 {
			side = row(side)
		}
		for i := range side.Children {
			if side.Children[i].Text == "+" {
				put(pieces, piece)
				piece = row(element("mi")) // with nothing before it, + would be spaced as a sign
			}
			put(piece, &side.Children[i])
		}
		put(pieces, piece)
	}
	k.Equations = append(k.Equations, pieces.Children)
}
