// Package synth makes labelled ink: lines written in fonts, lines composed from real words and
// letters, and the synthetic sample writer.
package synth

import (
	"math/rand/v2"
	"strings"
)

// Patterns for what notes hold and sentences lack. In a pattern, N is a number, D a digit,
// w a word, W a capitalised word, U a capital, and a backslash protects the next character.
var jottingPatterns = strings.Fields(`N N N N N.D N.DD N,DDD N,DDD,DDD $N $N.DD $N,DDD €N N€ N,DD€ N% N.D% #N -N +N ~N <N >N
	19DD 20DD 19DD 20DD D/DD N/N DD/DD/20DD 20DD-DD-DD D:DD DD:DD Dpm Dam D:DDpm Nth Nkg Ncm Nkm Nx N-N N+N=N N*N N^D N-w
	DDD-DDDD (DDD) DDD-DDD-DDDD DDDDD DDDD DDDDDD UU UUU UUU UUUU U. U. U.U. UD UUDD U-N vD.D D. D) U)
	w@w.com w.w@w.org \w\w\w.w.com https://w.org/w w.txt w_w w/w w-w w-w w's W's #w @w (w) (w) (W) (N) [N] [w] {w} <w> "w" "W" 'w'
	w: W: w; w! w? w... w* *w* w() w=N w|w ~/w w\\w ^w & + = - - * / | -> => < > % @ _ e.g. i.e. etc. Mr. Mrs. \Dr. St. Inc. Co.
	Jan. Feb. Oct. Sept. p.N w, W, W, N, N. W W W W W W W ` + "`w`")

var frenchPatterns = strings.Fields(`«w» «W» « » N,D N,DD N€ N,DD€ DDhDD Dh DD/DD 1er Ne M. Mme l'w d'w À É È Ç Ê Œuvre cœur sœur œil
	vœu ex-æquo où çà déjà \Noël maïs août île aiguë L'Haÿ capharnaüm`)

// Jotting is one made-up number, date, address or marked-up word. word supplies plain words.
func Jotting(random *rand.Rand, word func() string) string {
	return fill(jottingPatterns, random, word)
}

// FrenchJotting is a Jotting, half the time in French style or with a rare French letter.
func FrenchJotting(random *rand.Rand, word func() string) string {
	return fill([][]string{jottingPatterns, frenchPatterns}[random.IntN(2)], random, word)
}

func fill(patterns []string, random *rand.Rand, word func() string) string {
	var text strings.Builder
	digit := func(lowest int) { text.WriteByte(byte('0' + lowest + random.IntN(10-lowest))) }
	pattern := patterns[random.IntN(len(patterns))]
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case 'N':
			digit(1)
			for range random.IntN(3) {
				digit(0)
			}
		case 'D':
			digit(0)
		case 'U':
			text.WriteByte(byte('A' + random.IntN(26)))
		case 'w':
			text.WriteString(word())
		case 'W':
			w := []rune(word())
			text.WriteString(strings.ToUpper(string(w[:1])) + string(w[1:]))
		case '\\':
			i++
			text.WriteByte(pattern[i])
		default:
			text.WriteByte(pattern[i])
		}
	}
	return text.String()
}
