-- What the fields mean is in types/definitions.lua.
define.kind("bot", { title = { type = "text" }, answer = { type = "function" } })
