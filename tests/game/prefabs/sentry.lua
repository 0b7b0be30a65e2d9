-- A state machine that writes down what it is told.
local Sentry = { first_state = "asleep", states = { asleep = {}, awake = {} } }

function Sentry:start()
    self.state.log, self.state.ticks = {}, 0
end

for name, state in pairs(Sentry.states) do
    function state:enter(from) table.insert(self.state.log, ("enter %s from %s"):format(name, from)) end
    function state:exit(to) table.insert(self.state.log, ("exit %s to %s"):format(self.current_state, to)) end
end

function Sentry.states.asleep:on_damage()
    self:change_state("awake")
end

function Sentry.states.awake:update()
    self.state.ticks = self.state.ticks + 1
    if self.time_in_state >= 2 then self:change_state("asleep") end
end

function Sentry:on_damage()
    table.insert(self.state.log, "ouch")
end

return Sentry
