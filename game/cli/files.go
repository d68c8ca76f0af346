package cli

import (
	"os"

	"downhill/core/words"
	"downhill/game/source"
)

// read takes an argument, or else what is piped in. It refuses to wait silently for the keyboard.
func read(argument string, missing words.Phrase) (source.Source, error) {
	if argument != "" {
		return source.Read(argument)
	}
	if isTerminal(os.Stdin) {
		return source.Source{}, missing
	}
	piped, err := source.Read(source.StandardInput)
	if err == nil && len(piped.Content) == 0 {
		err = missing
	}
	return piped, err
}

// refuseOverwriting keeps an output from replacing an input, which may be piped in.
func refuseOverwriting(output string, inputs ...string) error {
	replaced, _ := os.Stat(output)
	for _, input := range inputs {
		file, _ := os.Stat(input)
		if input == "" || input == source.StandardInput {
			file, _ = os.Stdin.Stat()
		}
		if os.SameFile(file, replaced) && replaced.Mode().IsRegular() {
			return words.In("output", words.Say("It would replace %v, which is being read. Give another name.", output))
		}
	}
	return nil
}
