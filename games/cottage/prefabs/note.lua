-- A sheet of paper to read. The scene names one of the notes in scripts/words.lua with "Page".
local words = require("scripts/words")

local Note = {
    properties = { page = { type = "text", required = true } },
    events = { "read" },
}

function Note:on_use()
    local note = words.notes[self.page]
    ui.set("note", { title = note.title, paragraphs = { table.unpack(note) } })
    ui.open("ui/note.html")
    sound.play("sounds/page.ogg", { volume = 0.5 })
    self:emit("read")
end

return Note
