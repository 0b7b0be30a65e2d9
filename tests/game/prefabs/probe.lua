-- Notes what happens to it.
local Probe = {
    properties = {
        amount = { default = 2, min = 0, max = 10 },
        whole = { type = "integer", default = 1 },
        mood = { default = "calm", choices = { "calm", "cross" } },
        tint = { type = "color" },
        friend = { type = "entity" },
    },
}

function Probe:note(text)
    self.state.notes = (self.state.notes and self.state.notes .. ", " or "") .. tostring(text)
end

function Probe:start() self:note("start") end
function Probe:on_damage(amount, source) self:note(("damage %g by %s"):format(amount, source)) end
function Probe:on_death() self:note("death") end
function Probe:on_arrive() self:note("arrive") end
function Probe:on_blocked() self.state.blocked = true end

return Probe
