#include "world/content.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "world/animation.h"

namespace firsthand {
namespace {

constexpr std::uint32_t stand_in = 0;

// Formats that models often name and that the engine does not read. The level does without these.
bool is_foreign_image(const Path& file) {
    constexpr std::array<std::string_view, 8> foreign{".dds", ".ktx", ".ktx2", ".basis", ".psd", ".exr", ".rgb", ".tx"};
    return std::ranges::count(foreign, extension_of(file)) > 0;
}

struct FileField {
    std::size_t type;
    const Field* field;
};

// Every field of every component that names a file.
const std::vector<FileField>& file_fields() {
    static const std::vector<FileField> all = [] {
        std::vector<FileField> found;
        for (const ComponentType& type : component_types()) {
            for (const Field& field : type.fields) {
                if (std::holds_alternative<FileName*>(field.in(const_cast<void*>(type.defaults))))
                    found.push_back({type.index, &field});
            }
        }
        return found;
    }();
    return all;
}

}  // namespace

// One call of Content::load. Files are gathered first and imported together, models and then images.
class Content::Loader {
public:
    Loader(Content& content, const Path& origin, Problems& problems, Reach reach)
        : content_(content), request_(content.request_), origin_(origin), problems_(problems), reach_(reach) {}

    void find_files(Entities& entities, EntityId id) {
        for (const auto& [type, field] : file_fields()) {
            const void* owner = entities.find(type, id);
            if (owner == nullptr) continue;
            const FileName& file = *std::get<FileName*>(field->in(const_cast<void*>(owner)));
            if (!file) continue;
            const std::uint32_t asset = type == component_index<Surface> && field->rules.file == FileKind::image
                                            ? find_map(*static_cast<const Surface*>(owner), file)
                                            : find_file(file, field->rules.file);
            if (asset != file.asset) std::get<FileName*>(field->in(entities.edit(type, id)))->asset = asset;
        }
    }

    void import_all() {
        const std::size_t first_model = content_.models.size();
        for (Cooked& cooked : import(models_)) content_.models.push_back(std::move(cooked.model));
        for (std::size_t i = 0; i < models_.size(); ++i) find_textures(content_.models[first_model + i], models_[i]);
        for (Cooked& cooked : import(images_))
            content_.images.push_back(cooked.error ? stand_in_image() : std::move(cooked.image));
        for (std::size_t i = first_model; i < content_.models.size(); ++i) take_embedded(content_.models[i]);
        // What failed is tried again by the next load, and reported again.
        for (const ImportRequest& request : failed_) {
            const Loaded failed = content_.loaded_.extract(key_of(request)).mapped();
            content_.wanted_.insert(content_.wanted_.end(), failed.sources.begin(), failed.sources.end());
        }
    }

private:
    static ImportRequest key_of(const ImportRequest& request) {
        return {request.kind, request.file.lexically_normal()};
    }

    // The index that the file has, or will have once it is imported.
    std::uint32_t add(AssetKind kind, const Path& file) {
        std::vector<ImportRequest>& batch = kind == AssetKind::model ? models_ : images_;
        const std::size_t first = kind == AssetKind::model ? content_.models.size() : content_.images.size();
        const auto [entry, is_new] = content_.loaded_.try_emplace(
            key_of({kind, file}), Loaded{static_cast<std::uint32_t>(first + batch.size())});
        if (is_new) batch.push_back({kind, file});
        return entry->second.index;
    }

    std::vector<Cooked> import(const std::vector<ImportRequest>& batch) {
        if (batch.empty()) return {};
        std::vector<Cooked> results = request_.cache->load(batch, request_.resolver);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            for (const Problem& warning : results[i].warnings) problems_.warn(warning);
            if (results[i].error) problems_.error(*results[i].error);
            if (results[i].error) failed_.push_back(batch[i]);
            std::vector<Path>& sources = content_.loaded_.at(key_of(batch[i])).sources;
            sources.push_back(batch[i].file);
            for (const Source& source : results[i].sources)
                sources.push_back(batch[i].file.parent_path() / (source.found.empty() ? source.name : source.found));
        }
        return results;
    }

    Lookup look_up(const std::string& name) {
        const auto [known, is_new] = content_.lookups_.try_emplace(name);
        if (is_new) known->second = request_.resolver.find_for_scene(name, request_.scene);
        if (is_new && !known->second) content_.wanted_.emplace_back(name);
        const bool is_loose = request_.resolver.game_folder().empty();
        return reach_ == Reach::confined && is_loose ? request_.resolver.find_confined(name, request_.scene)
                                                     : known->second;
    }

    // Each name is reported once, at its first line.
    std::uint32_t once(const FileName& file, int kind, FunctionRef<std::uint32_t()> find) {
        const auto [known, is_new] = by_name_.try_emplace({file.name, kind});
        if (is_new) known->second = find();
        return known->second;
    }

    std::uint32_t find_file(const FileName& file, FileKind kind) {
        if (kind == FileKind::image) return find_image(file, ImageKind::color);
        return once(file, -static_cast<int>(kind), [&] {
            constexpr std::array kinds{"texture", "model", "sound", "shader", "script", "file"};
            const Lookup lookup = kind >= FileKind::script ? request_.resolver.find_confined(file.name, request_.scene)
                                                           : look_up(file.name);
            const Problem problem{origin_, file.line, lookup.remark(kinds[static_cast<std::size_t>(kind)], file.name)};
            const bool can_do_without = kind == FileKind::sound && lookup.outcome == Lookup::Outcome::missing;
            if (!problem.message.empty()) lookup || can_do_without ? problems_.warn(problem) : problems_.error(problem);
            if (!lookup) return no_index;
            return kind == FileKind::model ? add(AssetKind::model, lookup.path) : content_.add_file(lookup.path);
        });
    }

    std::uint32_t find_image(const FileName& file, ImageKind kind) {
        return once(file, static_cast<int>(kind),
                    [&] { return add_image(look_up(file.name), file.name, kind, {origin_, file.line}); });
    }

    std::uint32_t find_map(const Surface& surface, const FileName& file) {
        const auto slots = surface.slots();
        const Slot slot =
            std::ranges::find_if(slots, [&](auto each) { return &(surface.*each.first) == &file; })->second;
        const std::uint32_t image = find_image(file, kind_for(slot));
        return image == no_index && slot == Slot::color ? stand_in : image;
    }

    // Returns no_index if there is nothing to load.
    std::uint32_t add_image(const Lookup& lookup, const std::string& name, ImageKind kind, Problem where) {
        where.message = lookup.remark("texture", name);
        const bool foreign = lookup && is_foreign_image(lookup.path);
        if (foreign) where.message = fmt::format("cannot read the texture {}; save it as PNG or JPEG", quote(name));
        if (lookup.outcome == Lookup::Outcome::forbidden) {
            problems_.error(where);
        } else if (!where.message.empty()) {
            problems_.warn(where);
        }
        if (!lookup || foreign || !request_.decode_images) return no_index;
        return add(static_cast<AssetKind>(kind), lookup.path);
    }

    // Points the model's materials at the level's images. Embedded ones wait until the others have their indices.
    void find_textures(Model& model, const ImportRequest& request) {
        const Path& file = request.file;
        for (Material& material : model.materials) {
            for (Map& map : material.maps) {
                if (!map) continue;
                ModelTexture& texture = model.textures[map.texture];
                if (!texture.embedded.levels.empty()) {
                    embedded_[&texture.embedded].push_back(&map);
                    continue;
                }
                const Path named_in = texture.named_in.empty() ? file : file.parent_path() / texture.named_in;
                Lookup lookup = request_.resolver.find_for_model(texture.name, named_in);
                if (lookup.outcome == Lookup::Outcome::missing)
                    lookup = request_.resolver.find_for_model(texture.name, file);
                content_.loaded_.at(key_of(request))
                    .sources.push_back(lookup ? lookup.path : named_in.parent_path() / texture.name);
                map.texture =
                    add_image(lookup, texture.name, texture.kind, {named_in.lexically_normal(), texture.line});
                if (!map && &map == &material.map(Slot::color)) map.texture = stand_in;
            }
        }
    }

    void take_embedded(Model& model) {
        for (ModelTexture& texture : model.textures) {
            const auto users = embedded_.find(&texture.embedded);
            if (users == embedded_.end()) continue;
            for (Map* map : users->second) map->texture = static_cast<std::uint32_t>(content_.images.size());
            content_.images.push_back(std::move(texture.embedded));
        }
        model.textures.clear();
    }

    Content& content_;
    const ContentRequest& request_;
    const Path& origin_;
    Problems& problems_;
    Reach reach_;
    std::vector<ImportRequest> models_;
    std::vector<ImportRequest> images_;
    std::vector<ImportRequest> failed_;
    std::map<std::pair<std::string, int>, std::uint32_t> by_name_;
    std::map<const Image*, std::vector<Map*>> embedded_;
};

Content::Content(ContentRequest request) : request_(std::move(request)) {
    models.push_back(box_model());
    images.push_back(stand_in_image());
}

void Content::load(Entities& entities, std::span<const EntityId> ids, const Path& origin, Problems& problems,
                   Reach reach) {
    Loader loader(*this, origin, problems, reach);
    for (const EntityId id : ids) loader.find_files(entities, id);
    loader.import_all();
}

std::uint32_t Content::add_file(const Path& path) {
    const auto [entry, is_new] = file_indices_.try_emplace(path.lexically_normal(), files.size());
    if (is_new) files.push_back(entry->first);
    return entry->second;
}

bool Content::forget(std::span<const Path> changed) {
    lookups_.clear();
    // By name first, which spares a look at the disk for nearly every source.
    const auto has_changed = [&](const Path& source) {
        return std::ranges::any_of(changed, [&](const Path& file) {
            return file.filename() == source.filename() && real_path(file) == real_path(source);
        });
    };
    const auto is_stale = [&](const auto& entry) { return std::ranges::any_of(entry.second.sources, has_changed); };
    const auto is_wanted = [&](const Path& file) {
        return std::ranges::count(changed, file.filename(), &Path::filename) > 0;
    };
    return std::erase_if(loaded_, is_stale) + std::erase_if(wanted_, is_wanted) > 0;
}

std::vector<Path> Content::sources() const {
    std::vector<Path> all(files.begin(), files.end());
    all.insert(all.end(), wanted_.begin(), wanted_.end());
    for (const auto& [request, loaded] : loaded_) all.insert(all.end(), loaded.sources.begin(), loaded.sources.end());
    return all;
}

void visit_model_lights(const Entities& entities, const Content& content,
                        FunctionRef<void(const ModelLight&, const dmat4&)> visit) {
    for (const auto& [id, shape] : entities.all<ModelShape>()) {
        if (shape.path.asset == no_index) continue;
        for (const ModelLight& light : content.models[shape.path.asset].lights)
            visit(light, entities.world_transform(id));
    }
}

void visit_meshes(const Entities& entities, EntityId id, const Content& content,
                  FunctionRef<void(const PlacedMesh&)> visit) {
    const auto* surface = entities.find<Surface>(id);
    if (surface == nullptr) return;
    const auto* shape = entities.find<ModelShape>(id);
    const auto* box = shape != nullptr && shape->path ? nullptr : entities.find<BoxShape>(id);
    const std::uint32_t model = box != nullptr ? Content::box : shape != nullptr ? shape->path.asset : no_index;
    if (model == no_index) return;
    const dmat4 world = entities.world_transform(id);
    const Rig& rig = content.models[model].rig;
    for (const Placement& placement : content.models[model].placements) {
        dmat4 local = box != nullptr ? compose(dvec3(0), dvec3(0), box->size) : placement.transform;
        if (placement.follows_bone() && is_animated(entities, id))
            local = pose_bone(rig, playback_of(entities, id, rig), placement.bone);
        visit({id, *surface, model, placement.mesh, world * local, local, placement.bone != no_index});
    }
}

void visit_meshes(const Entities& entities, const Content& content, FunctionRef<void(const PlacedMesh&)> visit) {
    for (const auto& row : entities.all<Surface>()) visit_meshes(entities, row.id, content, visit);
}

}  // namespace firsthand
