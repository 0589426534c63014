/* Finding the variable that an exported name stands for. */
#include "runtime/module.h"
#include "runtime/runtime.h"

enum { NAMESPACE_SLOT = UINT32_MAX };

/* `module` is NULL if there is none. */
typedef struct resolution {
    js_module *module;
    uint32_t slot;
    bool is_ambiguous;
} resolution;

/* A module notes the first name that a search asks it for. Any others go in `also_sought`. */
typedef struct search {
    uint64_t walk;
    js_list also_sought; /* pairs of a module and a name */
} search;

static bool is_first_visit(js_runtime *rt, search *state, js_module *module, js_key name)
{
    if (module->seen_at != state->walk) {
        module->seen_at = state->walk;
        js_store(rt, module, &module->sought, name);
        return true;
    }
    if (module->sought == name)
        return false;
    js_list *pairs = &state->also_sought;
    for (uint32_t i = 0; i < pairs->count; i += 2)
        if (pairs->items[i] == js_cell(module) && pairs->items[i + 1] == name)
            return false;
    js_list_add(rt, pairs, js_cell(module));
    js_list_add(rt, pairs, name);
    return true;
}

static resolution resolve(js_runtime *rt, search *state, js_module *module, js_key name);

/* `entry` is an import or an indirect export. */
static resolution follow(js_runtime *rt, search *state, const js_module *module,
                         const js_module_entry *entry)
{
    js_module *from = module->requested[entry->request];
    if (!entry->import_name.data)
        return (resolution){.module = from, .slot = NAMESPACE_SLOT};
    return resolve(rt, state, from, js_key_of_chars(rt, entry->import_name));
}

static resolution resolve_by_stars(js_runtime *rt, search *state, const js_module *module,
                                   js_key name)
{
    const js_module_info *info = js_info_of(module);
    resolution found = {0};
    for (uint32_t i = 0; i < info->star_export_count; i++) {
        resolution other =
            resolve(rt, state, module->requested[info->star_exports[i].request], name);
        bool differs = found.module && (found.module != other.module || found.slot != other.slot);
        if (other.is_ambiguous || (other.module && differs))
            return (resolution){.is_ambiguous = true};
        if (other.module)
            found = other;
    }
    return found;
}

static resolution resolve(js_runtime *rt, search *state, js_module *module, js_key name)
{
    js_check_stack(rt);
    js_poll(rt);
    if (!is_first_visit(rt, state, module, name))
        return (resolution){0};
    js_value place = js_get(rt, module->exports, name);
    if (place == JS_UNDEFINED)
        return name == JS_KEY(rt, default) ? (resolution){0}
                                           : resolve_by_stars(rt, state, module, name);
    const js_module_info *info = js_info_of(module);
    uint32_t index = (uint32_t)js_as_int(place);
    if (index < info->local_export_count)
        return (resolution){.module = module, .slot = info->local_exports[index].slot};
    return follow(rt, state, module, &info->indirect_exports[index - info->local_export_count]);
}

static js_binding *new_binding(js_runtime *rt, resolution found)
{
    bool is_namespace = found.slot == NAMESPACE_SLOT;
    js_scope *scope = is_namespace ? js_namespace_scope(rt, found.module) : found.module->scope;
    js_value *words = js_new_values(rt, sizeof(js_binding) / sizeof *words);
    js_store_values(rt, words, words,
                    (js_value[]){js_cell(scope), js_int(is_namespace ? 0 : (int32_t)found.slot)},
                    2);
    return (js_binding *)words;
}

js_binding *js_resolve_export(js_runtime *rt, js_module *module, js_key name)
{
    resolution found = resolve(rt, &(search){.walk = ++rt->module_clock}, module, name);
    return found.module ? new_binding(rt, found) : NULL;
}

static resolution require(js_runtime *rt, const js_module *module, const js_module_entry *entry)
{
    resolution found = follow(rt, &(search){.walk = ++rt->module_clock}, module, entry);
    if (found.module)
        return found;
    js_value specifier = js_cell(js_new_string(rt, js_info_of(module)->requests[entry->request]));
    char message[JS_MESSAGE_BYTES];
    snprintf(message, sizeof message, "The module %s has %s export named %s",
             js_describe(rt, specifier), found.is_ambiguous ? "more than one" : "no",
             js_describe(rt, js_cell(js_new_string(rt, entry->import_name))));
    js_throw_error_at(rt, JS_SYNTAX_ERROR, module->code->source, entry->position, message);
}

void js_link_module(js_runtime *rt, js_module *module)
{
    const js_module_info *info = js_info_of(module);
    for (uint32_t i = 0; i < info->indirect_export_count; i++)
        require(rt, module, &info->indirect_exports[i]);
    for (uint32_t i = 0; i < info->import_count; i++) {
        js_binding *binding = new_binding(rt, require(rt, module, &info->imports[i]));
        js_store(rt, module->scope, &module->scope->slots[info->imports[i].slot], js_cell(binding));
    }
}

js_list js_exported_names(js_runtime *rt, js_module *module)
{
    js_list names = {0}, modules = {0};
    uint64_t walk = module->seen_at = ++rt->module_clock;
    js_list_add(rt, &modules, js_cell(module));
    for (uint32_t i = 0; i < modules.count; i++) {
        const js_module *next = js_as_cell(modules.items[i]);
        js_list own = js_own_keys(rt, next->exports);
        for (uint32_t j = 0; j < own.count; j++)
            if (next == module || own.items[j] != JS_KEY(rt, default))
                js_list_add(rt, &names, own.items[j]);
        const js_module_info *info = js_info_of(next);
        for (uint32_t j = 0; j < info->star_export_count; j++) {
            js_module *from = next->requested[info->star_exports[j].request];
            if (from->seen_at != walk)
                js_list_add(rt, &modules, js_cell(from));
            from->seen_at = walk;
        }
    }
    return names;
}
