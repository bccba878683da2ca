"""Ways to reach the verbs: command line, HTTP, web page and MCP."""
