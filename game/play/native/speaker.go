package native

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"downhill/game/golf/sound"
)

// speaker mixes all that is sounding into one stream. It uses oto directly, because ebiten's audio
// package ends the game when there is no device.
type speaker struct {
	sync.Mutex
	playing [][]float32
	player  *oto.Player // nil until the device is open, and for good if there is none
}

var (
	only speaker
	open sync.Once
)

// Sound plays samples, or does nothing if there is no sound device. The first call opens the device.
func Sound(samples []float32) {
	open.Do(func() { go only.open() })
	only.Lock()
	defer only.Unlock()
	const mostVoices = 32
	if only.player != nil && len(only.playing) < mostVoices {
		only.playing = append(only.playing, samples)
	}
}

// isSoundless reports whether this is Linux with neither a sound card nor a sound server, where
// ALSA would fill the terminal with complaints.
func isSoundless() bool {
	session := os.Getenv("XDG_RUNTIME_DIR")
	return runtime.GOOS == "linux" && os.Getenv("PULSE_SERVER") == "" &&
		!slices.ContainsFunc([]string{"/dev/snd", filepath.Join(session, "pulse"), filepath.Join(session, "pipewire-0")}, func(path string) bool {
			_, err := os.Stat(path)
			return err == nil
		})
}

func (s *speaker) open() {
	if isSoundless() {
		return
	}
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sound.Rate, ChannelCount: 1,
		Format: oto.FormatFloat32LE, BufferSize: 40 * time.Millisecond, ApplicationName: "Downhill"})
	if err != nil {
		return
	}
	if <-ready; context.Err() != nil {
		return
	}
	player := context.NewPlayer(s)
	player.SetBufferSize(4 * sound.Rate / 20)
	player.Play()
	s.Lock()
	defer s.Unlock()
	s.player = player
}

// Read never ends: it gives silence between sounds.
func (s *speaker) Read(buffer []byte) (int, error) {
	s.Lock()
	defer s.Unlock()
	count := len(buffer) / 4
	for i := range count {
		var sum float32
		for _, samples := range s.playing {
			if i < len(samples) {
				sum += samples[i]
			}
		}
		binary.LittleEndian.PutUint32(buffer[4*i:], math.Float32bits(min(max(sum, -1), 1)))
	}
	for i, samples := range s.playing {
		s.playing[i] = samples[min(count, len(samples)):]
	}
	s.playing = slices.DeleteFunc(s.playing, func(samples []float32) bool { return len(samples) == 0 })
	return 4 * count, nil
}
