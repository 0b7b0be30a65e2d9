-- One more speech for the hall's keeper: on a signal, or if it has a Size, when the player walks in.
local Remark = {
    properties = { speech = { type = "text", required = true } },
    events = {},
}

function Remark:say()
    level.all("hall")[1]:speak(self.speech)
end

---@param who Entity
function Remark:on_enter(who)
    if who == player then self:say() end
end

return Remark
