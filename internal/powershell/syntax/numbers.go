package syntax

import "strings"

// numberEnd returns where the unsigned number that starts at offset start ends, or start if there is none.
// The text is a number only if the right kind of character follows it, which the caller checks.
func (p *parser) numberEnd(start int) int {
	end := p.digitsEnd(start)
	if end == start {
		return start
	}
	end = p.endOfAny(end, "ul", "us", "uy", "u", "l", "s", "y", "d", "n")
	return p.endOfAny(end, "kb", "mb", "gb", "tb", "pb")
}

// digitsEnd is like numberEnd, but stops before the suffixes for a type and a multiplier.
func (p *parser) digitsEnd(start int) int {
	if digits := p.endOfAny(start, "0x"); digits > start {
		return p.endOfRun(digits, isHexDigit)
	}
	if digits := p.endOfAny(start, "0b"); digits > start && isOneOf(p.runeAt(digits), "01") {
		return p.endOfRun(digits, func(r rune) bool { return r == '0' || r == '1' })
	}
	end := p.endOfRun(start, isDigit)
	if follows := p.runeAt(end + 1); p.runeAt(end) == '.' && (isDigit(follows) || end > start && follows != '.') {
		end = p.endOfRun(end+1, isDigit)
	}
	if end == start || !isOneOf(p.runeAt(end), "eE") {
		return end
	}
	if exponent := p.signEnd(end + 1); isDigit(p.runeAt(exponent)) {
		return p.endOfRun(exponent, isDigit)
	}
	return start
}

// signEnd returns the offset after any sign at i.
func (p *parser) signEnd(i int) int {
	if r := p.runeAt(i); r == '+' || isDash(r) {
		return p.after(i)
	}
	return i
}

// endOfAny returns the offset after the first of the lower-case texts that is at i in any case, or i if none is.
func (p *parser) endOfAny(i int, texts ...string) int {
	for _, text := range texts {
		if end := i + len(text); end <= len(p.src) && strings.EqualFold(p.src[i:end], text) {
			return end
		}
	}
	return i
}

// operandNumberEnd returns where the number ends that is next in an expression, with its sign, or p.pos if there is
// none. Here an operator can end it: 1+2 is a sum, while 7z is a command.
func (p *parser) operandNumberEnd() int {
	digits := p.signEnd(p.pos)
	end := p.numberEnd(digits)
	if r := p.runeAt(end); end > digits && (endsWord(r) || isDash(r) || isOneOf(r, "!#%*+./<=>]")) {
		return end
	}
	return p.pos
}

// operandNumber reads the number that ends at end. It refuses one that may not fit its type.
func (p *parser) operandNumber(end int) *Number {
	start := p.pos
	digitsEnd := p.digitsEnd(p.signEnd(start))
	digits, suffix := lowerASCII(p.src[start:digitsEnd]), lowerASCII(p.src[digitsEnd:end])
	plain := !strings.ContainsAny(digits, "xbe")
	switch {
	case suffix == "" && (plain || len(digits) <= len("0x")+16) && len(digits) < 300:
	case plain && (suffix == "l" || suffix == "d") && len(digits) <= 18:
	case plain && len(suffix) == 2 && suffix[1] == 'b' && len(digits) <= 18:
	default:
		p.fail("this form of number is not supported")
	}
	p.pos = end
	return &Number{p.spanFrom(start), p.src[start:end]}
}
