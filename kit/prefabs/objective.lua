-- Says what to do next, and marks its own place or its target's. Signals chain one to the next.
local Objective = {
    properties = {
        text = { type = "text", required = true },
        target = { type = "entity" },
        marker = true,
        active = true,
    },
    events = { "completed" },
}

function Objective:start()
    if self.active then self:show() end
end

function Objective:on_reload()
    if game.state.objective == self then self:show() end
end

function Objective:show()
    if self.state.done then return end
    game.state.objective = self
    ui.objective(self.text, self.marker and (self.target or self) or nil)
end

function Objective:complete()
    if self.state.done then return end
    self.state.done = true
    if game.state.objective == self then
        game.state.objective = nil
        ui.objective()
    end
    self:emit("completed")
end

return Objective
