package formula

import (
	"math"
	"slices"
	"strings"

	"downhill/core/words"
)

type parser struct {
	source
	tokens   []token // those not yet read; the last is the end
	last     token
	depth    int
	calls    int
	brackets int            // open here, inside which a line may break anywhere
	inBars   bool           // a | after a value closes
	defining string         // the name of this statement
	header   place          // the latest list of arguments
	lastUse  map[string]int // where each name starts for the last time
}

func newParser(src source, tokens []token) *parser {
	p := &parser{source: src, tokens: tokens, lastUse: map[string]int{}}
	for _, t := range tokens {
		if t.isName() {
			p.lastUse[t.text] = t.start
		}
	}
	return p
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "|": "|"}

// peek passes over a line break that only continues the statement.
func (p *parser) peek() token {
	for p.tokens[0].is("\n") && p.lineContinues() {
		p.tokens = p.tokens[1:]
	}
	return p.tokens[0]
}

func (p *parser) lineContinues() bool {
	after := p.tokens[1]
	if p.brackets > 0 || p.last.is("+", "-", "*", "/", "^", "=") || after.is("\n", "+", "*", "/") {
		return true
	}
	// A line that begins with a minus starts afresh only if something is waiting to use this one.
	return after.is("-") && p.lastUse[p.defining] < after.start
}

func (p *parser) next() token {
	if p.last = p.peek(); p.last.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return p.last
}

// statements = statement { separator statement }
func (p *parser) statements() []Statement {
	var list []Statement
	for {
		for p.peek().is("\n", ";") {
			p.next()
		}
		if p.peek().kind == endToken {
			break
		}
		if len(list) > 0 && list[len(list)-1].Name == "" {
			p.fail(p.peek().place, words.Say("A second formula begins here. Join the two with an operator, or name the first, as in r = x^2."))
		}
		if len(list) > 0 && list[len(list)-1].Header != nil {
			p.refuseHeader(list[len(list)-1])
		}
		list = append(list, p.statement())
		p.separator(list[len(list)-1])
	}
	if len(list) == 0 {
		p.fail(place{}, words.Say("The formula is empty. Try x^2 + y^2."))
	}
	return list
}

// statement = [ name [ "(" names ")" ] ( "=" | "+=" | "-=" | "*=" ) ] comparison
func (p *parser) statement() Statement {
	s, names := Statement{place: p.peek().place}, definitionAt(p.tokens)
	if p.defining = ""; names == nil {
		s.Value = p.comparison()
		return s
	}
	s.Name, p.defining = names[0].text, names[0].text
	for _, name := range names[1:] {
		if slices.Contains(s.Header, name.text) {
			p.fail(name.place, words.Say("%v is named twice.", name.text))
		}
		s.Header = append(s.Header, name.text)
	}
	for !p.next().is("=", "+=", "-=", "*=") {
		p.header = place{s.end, p.last.end}
	}
	operator := p.last.text[:1]
	if s.Value = p.comparison(); operator != "=" {
		self := &Expr{Kind: Name, Name: s.Name, place: s.place}
		s.Value = &Expr{Kind: Sum, Args: []*Expr{self, s.Value}, Operators: []string{operator}, place: s.Value.place}
		if operator == "*" {
			s.Value.Kind = Product
		}
	}
	return s
}

func (p *parser) refuseHeader(s Statement) {
	problem := words.Say("Only the last line can list its arguments. Name a sub-term without them, as in r = x^2.")
	for i, t := range p.tokens {
		if t.text == s.Name && t.kind != endToken && p.tokens[i+1].is("(") { // a call, which the mend would make a product
			p.fail(p.header, problem)
		}
	}
	p.failWithMend(p.header, "", problem)
}

// separator = ";" | "," | line break | end
func (p *parser) separator(after Statement) {
	before := p.last
	switch t := p.next(); {
	case t.kind == endToken, t.is("\n", ";"):
	case p.splitsNumber(before, t):
		p.refuseComma(t)
	case t.is(",") && after.Name != "":
	case t.is(")", "]", "}"):
		p.failWithMend(t.place, "", words.Say("This %v closes nothing. Remove it, or open a bracket before it.", t.text))
	case t.is("="):
		p.fail(t.place, words.Say("A formula is a value, not an equation. Before = there can only be a name, as in r = x^2."))
	default:
		p.fail(t.place, words.Say("%v cannot stand here. Put an operator such as + in its place.", p.text(t.place)))
	}
}

func (p *parser) splitsNumber(before, t token) bool {
	return t.is(",") && before.kind == numberToken && before.end == t.start && p.peek().kind == numberToken && p.peek().start == t.end
}

func (p *parser) refuseComma(comma token) {
	if after := p.peek(); after.end-after.start == 3 { // 1,500 may be either
		p.fail(comma.place, words.Say("Write numbers without commas, as in 1500 or 1.5."))
	}
	p.failWithMend(comma.place, ".", words.Say("Write decimals with a point, as in 1.5."))
}

// comparison = sum [ ( "<" | "<=" | ">" | ">=" | "==" | "!=" ) sum ]
func (p *parser) comparison() *Expr {
	e := p.chain(Comparison, p.sum, "<", "<=", ">", ">=", "==", "!=")
	if e.Kind == Comparison && len(e.Args) > 2 {
		p.fail(e.place, words.Say("Compare two things at a time, as in (0 < x)*(x < 1)."))
	}
	return e
}

// sum = product { ( "+" | "-" ) product }
func (p *parser) sum() *Expr { return p.chain(Sum, p.product, "+", "-") }

// product = signed { ( "*" | "/" ) signed | power }
func (p *parser) product() *Expr { return p.chain(Product, p.signed, "*", "/") }

// chain reads operands from left to right. It is flat, so that a long sum is not a deep tree.
func (p *parser) chain(kind Kind, operand func() *Expr, operators ...string) *Expr {
	first := operand()
	e := &Expr{Kind: kind, Args: []*Expr{first}}
	for {
		operator := "*"
		if p.peek().is(operators...) {
			operator = p.next().text
		} else if kind != Product || !p.factorFollows() {
			break
		}
		e.Operators = append(e.Operators, operator)
		e.Args = append(e.Args, operand())
	}
	if len(e.Args) == 1 {
		return first
	}
	e.place = place{first.start, p.last.end}
	return e
}

// factorFollows reports whether a product goes on without a sign, as in 2x or (a)(b).
func (p *parser) factorFollows() bool {
	t := p.peek()
	if t.kind == numberToken {
		problem := words.Say("An operator is missing before %v. Write * for a product or ^ for a power.", p.text(t.place))
		if p.last.kind == numberToken { // 1 000 and 2½ are not products
			p.fail(t.place, problem)
		}
		p.failWithMend(t.place, "*"+p.text(t.place), problem)
	}
	return t.isName() || t.kind == constantToken || t.kind == functionToken ||
		t.is("(", "[", "{", "√", "frac") || t.is("|") && !p.inBars
}

// signed = ( "+" | "-" ) signed | power
func (p *parser) signed() *Expr {
	if p.depth++; p.depth > MaxNesting+1 {
		p.fail(p.peek().place, words.Say("A formula can be nested at most %v deep. Name an inner part on a line of its own.", MaxNesting))
	}
	defer func() { p.depth-- }()
	if !p.peek().is("+", "-") {
		return p.power(p.atom())
	}
	sign, e := p.next(), p.signed()
	if sign.is("+") {
		return e
	}
	return &Expr{Kind: Negation, Args: []*Expr{e}, place: place{sign.start, e.end}}
}

// power = atom [ superscript | "^" signed ]
func (p *parser) power(base *Expr) *Expr {
	if exponent := p.exponent(); exponent != nil {
		return p.raise(base, exponent)
	}
	return base
}

func (p *parser) exponent() *Expr {
	switch t := p.peek(); {
	case t.is("^"):
		p.next()
		return p.signed()
	case t.kind == superscriptToken:
		e := &Expr{Kind: Number, Value: math.Abs(p.next().value), place: t.place}
		if t.value < 0 {
			e = &Expr{Kind: Negation, Args: []*Expr{e}, place: t.place}
		}
		return e
	}
	return nil
}

func (p *parser) raise(base, exponent *Expr) *Expr {
	e := &Expr{Kind: Power, Args: []*Expr{base, exponent}, place: place{base.start, p.last.end}}
	if e.IsUncommonPower() {
		p.countCall(exponent.place)
	}
	return e
}

// IsUncommonPower reports whether e is a power whose exponent is not a whole number up to 16.
func (e *Expr) IsUncommonPower() bool {
	return e.Kind == Power && (e.Args[1].Kind != Number || e.Args[1].Value > 16 || e.Args[1].Value != math.Floor(e.Args[1].Value))
}

func (p *parser) countCall(at place) {
	if p.calls++; p.calls > MaxCalls {
		p.fail(at, words.Say("A formula can have at most %v functions and uncommon powers. Name a repeated part once.", MaxCalls))
	}
}

// atom = number | name | call | fraction | "(" comparison ")" | "|" comparison "|" | "√" signed
func (p *parser) atom() *Expr {
	before := p.last
	switch t := p.next(); {
	case t.kind == numberToken:
		return &Expr{Kind: Number, Value: t.value, place: t.place}
	case t.isName():
		p.refuseIndexInBrackets(t)
		return &Expr{Kind: Name, Name: t.text, quoted: t.kind == quotedToken, place: t.place}
	case t.is("frac"):
		return p.fraction(t)
	case t.kind == constantToken:
		return &Expr{Kind: Constant, Name: t.text, place: t.place}
	case t.kind == functionToken:
		return p.call(t)
	case t.is("|"):
		return p.applied("abs", t, p.enclosed(t, false))
	case t.is("√"):
		return p.applied("sqrt", t, []*Expr{p.signed()})
	case t.is("(", "[", "{"):
		e := p.enclosed(t, false)[0]
		e.place = place{t.start, p.last.end}
		return e
	case before.is("(", "[", "{") && t.is(")", "]", "}"):
		p.fail(place{before.start, t.end}, words.Say("These brackets are empty. Put a number or a name in them."))
	case before.is("+", "-", "*", "/", "^") && (t.kind == endToken || t.is(")", "]", "}", ";", ",")):
		p.failWithMend(before.place, "", words.Say("Something must follow this %v. Add a number or a name, or remove it.", p.text(before.place)))
	case t.kind == endToken:
		p.fail(t.place, words.Say("The formula ends too soon. Add a number or a name."))
	case before.is("/") && t.is("/"):
		p.fail(place{before.start, t.end}, words.Say("Write floor(a/b) for a // b, and begin a comment with #."))
	case before.kind == endToken || before.text == t.text: // a stray sign at the start, or a doubled one
		p.failWithMend(t.place, "", words.Say("A number or a name must come before this %v.", p.text(t.place)))
	default:
		p.fail(t.place, words.Say("A number or a name must come before this %v.", p.text(t.place)))
	}
	return nil
}

// refuseIndexInBrackets stops MATLAB's theta(1) from being read as a product.
func (p *parser) refuseIndexInBrackets(name token) {
	if t := p.tokens; t[0].is("(") && t[0].start == name.end && t[1].kind == numberToken && t[2].is(")") {
		if index := p.text(t[1].place); strings.Trim(index, digits) == "" {
			p.failWithMend(place{t[0].start, t[2].end}, index,
				words.Say("This could mean two things. Write %v for an index, or %v for a product.", name.text+index, name.text+"*"+index))
		}
	}
}

// enclosed reads up to the bracket that closes open: one value, or a list of them.
func (p *parser) enclosed(open token, list bool) []*Expr {
	outer := p.inBars
	p.inBars, p.brackets = open.is("|"), p.brackets+1
	items := []*Expr{p.comparison()}
	for list && p.peek().is(",") {
		p.next()
		items = append(items, p.comparison())
	}
	before, closer := p.last, closers[open.text]
	switch t := p.next(); {
	case t.is(closer):
	case p.splitsNumber(before, t):
		p.refuseComma(t)
	case t.is(")", "]", "}") && !p.inBars:
		p.failWithMend(t.place, closer, words.Say("%v cannot close %v. Write %v here.", t.text, open.text, closer))
	case t.kind == endToken || t.is(";", ")", "]", "}"):
		err := p.errorAt(open.place, words.Say("This %v is never closed. Add %v where it should end.", open.text, closer))
		err.Mended = p.replaced(place{before.end, before.end}, closer)
		panic(err)
	default:
		p.fail(t.place, words.Say("%v cannot stand here. Put an operator such as + in its place.", p.text(t.place)))
	}
	p.inBars, p.brackets = outer, p.brackets-1
	return items
}

// call = function [ exponent ] ( "(" comparison { "," comparison } ")" | signed { name } )
func (p *parser) call(name token) *Expr {
	exponent := p.exponent()
	if exponent != nil && exponent.Kind == Negation {
		p.fail(place{name.start, exponent.end}, words.Say("This could mean two things. Write 1/%v(x), or an inverse such as asin(x).", name.text))
	}
	var e *Expr
	switch t := p.peek(); {
	case t.is("(", "[", "{"):
		e = p.applied(name.text, name, p.enclosed(p.next(), true))
	case t.kind == endToken || t.kind == symbolToken && !t.is("-", "|", "√", "frac"):
		p.fail(name.place, words.Say("%v needs an argument, as in %v.", name.text, functions[name.text].usage(name.text)))
	default:
		e = p.applied(name.text, name, []*Expr{p.bareArgument()})
	}
	if exponent != nil {
		return p.raise(e, exponent)
	}
	return e
}

// bareArgument reads the 2πx of sin 2πx.
func (p *parser) bareArgument() *Expr {
	first := p.signed()
	e := &Expr{Kind: Product, Args: []*Expr{first}}
	for p.peek().isName() || p.peek().kind == constantToken {
		e.Args, e.Operators = append(e.Args, p.signed()), append(e.Operators, "*")
	}
	if e.place = (place{first.start, p.last.end}); p.peek().is("(", "[") {
		p.fail(e.place, words.Say("It is not clear where this argument ends. Put all of it in brackets, as in sin(2(x + 1))."))
	}
	if len(e.Args) == 1 {
		return first
	}
	return e
}

func (p *parser) applied(name string, start token, args []*Expr) *Expr {
	e := &Expr{Kind: Call, Name: name, Args: args, place: place{start.start, p.last.end}}
	for range max(1, len(args)-functions[name].least+1) { // max(a, b, c) is two
		p.countCall(start.place)
	}
	if name == "ln" && len(args) == 2 {
		p.fail(e.place, words.Say("A logarithm takes one argument. For base b, write ln(x)/ln(b)."))
	}
	if f := functions[name]; len(args) < f.least || len(args) > f.most {
		p.fail(e.place, words.Say("%v has the wrong number of arguments. Write it as %v.", name, f.usage(name)))
	}
	return e
}
