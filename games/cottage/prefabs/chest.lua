-- Opens when its tiles are pressed in the right order. They are its children, and the order is of their names.
local Chest = {
    properties = { order = { type = "text", required = true } },
    events = { "opened" },
}

function Chest:start()
    self.state.pressed = {}
end

---@param tile Entity
function Chest:press(tile)
    table.insert(self.state.pressed, tile.name)
    if #self.state.pressed == 4 then self:after(0.8, "judge") end
end

function Chest:judge()
    if table.concat(self.state.pressed, " ") == self.order then
        self:part("lid"):turn_to(vec(-80, 0, 0), 60)
        sound.play("kit/sounds/door_open.ogg", { at = self, pitch = 1.3 })
        return self:emit("opened")
    end
    sound.play("kit/sounds/door_locked.ogg", { at = self })
    ui.message("The tiles spring back. Father had a rhyme for this, somewhere.", 4)
    for _, name in ipairs(self.state.pressed) do level.find(name):release() end
    self:start()
end

return Chest
