package main

import (
	"strconv"
	"strings"
	"unicode"
)

// strokes draws each character as paths of x y pairs, with ; between paths. Capitals stand from y 0 down to y 10.
func strokes() map[rune]string {
	const ring = "3 0 4.5 0 6 1.5 6 8.5 4.5 10 1.5 10 0 8.5 0 1.5 1.5 0 3 0"
	const bowl = "0 10 0 0; 0 0 4.5 0 6 1.5 6 4.3 4.5 5.8 0 5.8"
	return map[rune]string{
		'A': "0 10 0 2 2 0 4 0 6 2 6 10; 0 6.2 6 6.2",
		'B': "0 0 0 10; 0 0 4.2 0 5.6 1.4 5.6 3.5 4.3 4.8 0 4.8; 4 4.8 4.5 4.8 6 6.3 6 8.5 4.5 10 0 10",
		'C': "5.6 0 1.5 0 0 1.5 0 8.5 1.5 10 5.6 10",
		'D': "0 0 0 10; 0 0 4 0 6 2 6 8 4 10 0 10",
		'E': "0 0 0 10; 0 0 5.4 0; 0 5 4.2 5; 0 10 5.4 10",
		'F': "0 0 0 10; 0 0 5.4 0; 0 5 4.2 5",
		'G': "5.5 0 1.5 0 0 1.5 0 8.5 1.5 10 6 10; 6 10 6 5.2; 3.6 5.2 6 5.2",
		'H': "0 0 0 10; 6 0 6 10; 0 5 6 5",
		'I': "0 0 0 10",
		'J': "4.6 0 4.6 8.5 3.1 10 0 10",
		'K': "0 0 0 10; 5.8 0 5.8 1.8 2.8 5 0 5; 2.8 5 5.8 8.2 5.8 10",
		'L': "0 0 0 10; 0 10 5 10",
		'M': "0 0 0 10; 8 0 8 10; .4 .3 4 6.4 7.6 .3",
		'N': "0 0 0 10; 6.4 0 6.4 10; .4 .4 6 9.6",
		'O': ring,
		'P': bowl,
		'Q': ring + "; 3.6 7.6 6 11",
		'R': bowl + "; 3.8 6.4 6 8.6 6 10",
		'S': "5.4 0 1.5 0 0 1.5 0 3.5 1.5 5 4.5 5 6 6.5 6 8.5 4.5 10 .3 10",
		'T': "0 0 6.4 0; 3.2 0 3.2 10",
		'U': "0 0 0 8.5 1.5 10 4.5 10 6 8.5 6 0",
		'V': "0 0 0 3 2.9 10 3.5 10 6.4 3 6.4 0",
		'W': "0 0 0 10; 8 0 8 10; .4 9.7 4 3.6 7.6 9.7",
		'X': "0 0 0 1.5 6 8.5 6 10; 6 0 6 1.5 0 8.5 0 10",
		'Y': "0 0 0 2.6 3.1 6 6.2 2.6 6.2 0; 3.1 6 3.1 10",
		'Z': "0 0 6 0; 6 0 6 1.5 0 8.5 0 10; 0 10 6 10",
		'0': ring,
		'1': ".8 1.8 3 .2; 3.3 0 3.3 10; .6 10 6 10",
		'2': ".3 0 4.5 0 6 1.5 6 3.8 0 8.2 0 10; 0 10 6 10",
		'3': "0 0 4.5 0 6 1.5 6 3.4 4.5 4.9 2 4.9; 4.5 4.9 6 6.4 6 8.5 4.5 10 0 10",
		'4': "0 0 0 5 1.5 6.5 6 6.5; 5.4 0 5.4 10",
		'5': "0 0 5.6 0; 0 0 0 4.5; 0 4.5 4.5 4.5 6 6 6 8.5 4.5 10 0 10",
		'6': "5 0 1.5 0 0 1.5 0 8.5 1.5 10 4.5 10 6 8.5 6 6 4.5 4.5 0 4.5",
		'7': "0 0 6 0; 6 0 6 2 2.4 7.6 2.4 10",
		'8': "3 0 4.5 0 6 1.5 6 3.4 4.5 4.9 1.5 4.9 0 3.4 0 1.5 1.5 0 3 0; 1.5 4.9 0 6.4 0 8.5 1.5 10 4.5 10 6 8.5 6 6.4 4.5 4.9",
		'9': "1 10 4.5 10 6 8.5 6 1.5 4.5 0 1.5 0 0 1.5 0 4 1.5 5.5 6 5.5",
		'.': "0 9.8 0 10", ',': ".6 9.8 0 11.4", ':': "0 3.4 0 3.6; 0 9.8 0 10", ';': ".6 3.4 .6 3.6; .6 9.8 0 11.4",
		'!': "0 0 0 6.4; 0 9.8 0 10", '?': "0 0 3.8 0 5.2 1.4 5.2 3.4 2.2 5.6 2.2 6.6; 2.2 9.8 2.2 10",
		'\'': "0 0 0 2.4", '-': "0 5.6 3.6 5.6", '+': "0 5.4 5.6 5.4; 2.8 2.6 2.8 8.2", '/': "0 10 4 0",
		'%': "1 10 6.4 0; .4 1 .4 3; 7 7 7 9", '(': "1.6 -.6 0 1.6 0 8.4 1.6 10.6", ')': "0 -.6 1.6 1.6 1.6 8.4 0 10.6",
		'<': "3.4 2 0 5.4 3.4 8.8", '>': "0 2 3.4 5.4 0 8.8",
	}
}

// letter returns a character's outline and how far it advances the pen. Small letters are smaller capitals.
func letter(r rune, weight float64) (s shape, advance float64) {
	paths, ok := strokes()[unicode.ToUpper(r)]
	if !ok {
		return nil, 4.6
	}
	size := 1.0
	if unicode.IsLower(r) {
		size = .82
	}
	const gap = .85
	for path := range strings.SplitSeq(paths, ";") {
		var xy []float64
		for i, field := range strings.Fields(path) {
			v, err := strconv.ParseFloat(field, 64)
			if err != nil {
				panic(err)
			}
			if i%2 == 0 {
				v = v*size + gap + weight/2
				advance = max(advance, v+gap+weight/2)
			} else {
				v = 10 - (10-v)*size
			}
			xy = append(xy, v)
		}
		s = join(s, line(weight, xy...))
	}
	return s, advance
}

func lettering(text string, weight float64) (s shape, width float64) {
	for _, r := range text {
		outline, advance := letter(r, weight)
		s, width = join(s, outline.moved(width, 0)), width+advance
	}
	return s, width
}
