//go:build js

// Command core serves the labs of a page. It leaves out the JavaScript API, to be a smaller download.
package main

import (
	"downhill/wasm/server"
	"downhill/wasm/session"
)

func main() { server.Serve(server.Functions{"lab": session.Sessions{}.Call}) }
