-- Once touched, the player respawns in the middle of its floor, facing its way.
local Checkpoint = {
    properties = { save = true, text = "Checkpoint" },
    events = { "reached" },
}

---@param who Entity
function Checkpoint:on_enter(who)
    if who ~= player or game.state.checkpoint == self then return end
    game.state.checkpoint = self
    player:set_checkpoint(self:to_world(vec(0, -self.size.y / 2, 0)), (self.forward:aim()))
    if self.save then game.save() end
    if self.text ~= "none" then
        ui.message(self.text, 2)
        sound.play("kit/sounds/checkpoint.ogg")
    end
    self:emit("reached")
end

function Checkpoint:on_level()
    if game.state.checkpoint == self then game.state.checkpoint = nil end
end

return Checkpoint
