//go:build js

// Command core serves the labs of a page. It leaves out the JavaScript API, to be a smaller download.
// With the build tag lean it leaves out word2vec too.
package main

import (
	"downhill/wasm/server"
	"downhill/wasm/session"
)

func main() { server.Serve(server.Functions{"lab": session.Sessions{}.Call}) }
