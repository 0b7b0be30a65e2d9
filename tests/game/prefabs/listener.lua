local Listener = {}

function Listener:on_arrive()
    self.state.arrived = true
end

function Listener:on_hear(_, source)
    self.state.heard = source
end

return Listener
