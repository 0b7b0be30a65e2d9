-- It rings once its yard is clear, and then sends up a light that shows from the other yards.
local Bell = {
    properties = { yard = { type = "entity", required = true } },
    parts = { "bell", "beacon" },
    events = { "rung" },
}

function Bell:on_use()
    if self.yard:standing() > 0 then return ui.message("It will not ring while its watch stands") end
    sound.play("sounds/toll.ogg", { at = self, range = 150 })
    self.state.swing = 32
    self:on_arrive()
    if self.state.rung then return end
    self.state.rung, self:part("beacon").enabled = true, true
    self:emit("rung")
end

function Bell:on_arrive()
    if self.state.swing == 0 then return end
    local from = self.state.swing
    self.state.swing = math.abs(from) < 3 and 0 or from * -0.7
    self:part("bell"):turn_to(vec(self.state.swing, 0, 0), math.abs(from) * 2.5)
end

return Bell
