//go:build js

// Command api serves the JavaScript API.
package main

import (
	"downhill/core/api"
	"downhill/wasm/server"
)

func main() { server.Serve(api.Functions) }
