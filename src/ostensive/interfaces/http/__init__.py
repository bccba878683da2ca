"""The HTTP API, its WebSocket, and the server of the web page."""
