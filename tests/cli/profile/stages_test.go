// One stage takes longer with each letter of SLOW, after a set-up that is not timed.
package stages

import (
	"os"
	"testing"
)

var sink uint64

//go:noinline
func prepare() {
	for i := uint64(0); i < 1000000; i++ {
		sink = sink*6364136223846793005 + i
	}
}

//go:noinline
func checksum(steps uint64) {
	for i := uint64(0); i < steps; i++ {
		sink = sink*6364136223846793005 + i
	}
}

func BenchmarkRequest(b *testing.B) {
	prepare()
	steps := uint64(10000 * (1 + len(os.Getenv("SLOW"))))
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		checksum(steps)
	}
}
