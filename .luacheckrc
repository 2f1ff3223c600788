std = "lua51"
globals = { "state" }
read_globals = { "define", "patch", "replace", "import", "settings", "theme", "bit32", "utf8", string = { fields = { "split" } } }
-- The engine offers none of these.
not_globals = { "io", "os", "debug", "package", "dofile", "load", "loadfile", "loadstring", "getfenv", "setfenv" }

-- Type definitions declare the API, with bodies that are empty.
files["scripts/types"] = { unused = false, globals = { "define", "patch", "replace", "import", "settings", "theme", "test", "expect" }, max_comment_line_length = false }
files["**/tests/*.lua"] = { read_globals = { "test", "expect" } }
