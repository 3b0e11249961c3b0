#include "compile/sides.h"

#include "compile/tokens.h"

// A declaration or a function. Of a namespace or a class, the head and the closing brace are items,
// and so is each member.
typedef struct {
    const Token *first, *last;
    const Token *body; // A function's opening brace, or NULL.
} Item;

typedef LIST_OF(Item) Items;

static Item read_item(const Token *first) {
    Item item = {first, first, NULL};
    if (token_is_symbol(first, "}")) return item;
    bool names_a_scope = false, has_parameters_or_value = false;
    for (const Token *token = first; token->kind != TOKEN_END; token++) {
        const Token *last = end_of_attribute(token);
        if (token_is(token, "template") && token_is_symbol(token + 1, "<"))
            last = matching_bracket(token + 1);
        if (!last) {
            names_a_scope |= token_is_one_of(token, "namespace struct class union") ||
                             (token_is(token, "extern") && token[1].kind == TOKEN_LITERAL);
            has_parameters_or_value |= token_is_symbol(token, "(=");
        }
        item.last = token;
        bool opens_scope = token_is_symbol(token, "{") && names_a_scope && !has_parameters_or_value;
        if (opens_scope || token_is_symbol(token, ";")) return item;
        if (!last) last = token_is_symbol(token, "({") ? matching_bracket(token) : token;
        while (!last && token[1].kind != TOKEN_END) item.last = ++token;
        if (!last) break;
        if (token_is_symbol(token, "{") && has_parameters_or_value &&
            !token_is_symbol(last + 1, ",{"))
            return (Item){first, last, token};
        item.last = token = last;
    }
    return item;
}

static Items read_items(const char *text) {
    Items items = {0};
    for (const Token *token = tokenize_preprocessed(text); token->kind != TOKEN_END;)
        token = APPEND(&items, read_item(token))->last + 1;
    return items;
}

static bool head_has(const Item *item, const char *qualifiers) {
    for (const Token *token = item->first; token <= item->last && token != item->body; token++)
        if (token_is_one_of(token, qualifiers)) return true;
    return false;
}

static bool is_for_device(const Item *item) {
    return head_has(item, "__global__ __device__ __shared__ __constant__ __managed__");
}

static bool same_tokens(const Item *a, const Item *b) {
    if (a->last - a->first != b->last - b->first) return false;
    for (const Token *x = a->first, *y = b->first; x <= a->last; x++, y++)
        if (!same_spelling(x, y)) return false;
    return true;
}

static bool same_line(const Token *a, const Token *b) {
    return a->line == b->line && equal(a->file, b->file);
}

// The item at or after `from` that was made from the same lines as `item`, or NULL.
static const Item *find_twin(const Item *item, const Item *from, const Items *items) {
    enum { MOST_ONE_SIDED = 4096 };
    for (const Item *other = from;
         other && other < items->items + items->count && other < from + MOST_ONE_SIDED; other++)
        if (same_line(item->first, other->first) || same_line(item->last, other->last))
            return other;
    return NULL;
}

static void add_marker(Text *text, const Token *token) {
    text_add(text, "\n# %u %s\n", token->line, token->file);
}

static void add_tokens(Text *text, const Token *first, const Token *last) {
    add_marker(text, first);
    text_add_bytes(text, first->start, (size_t)(last->end - first->start));
}

// Adds what stands for the item, and returns true, unless the host's text will do as it is.
static bool add_merged(Text *text, const Item *host, const Item *device) {
    if (!device || same_tokens(host, device)) return false;
    bool are_functions = host->body && device->body;
    if (are_functions && !is_for_device(device)) return false;
    if (are_functions && head_has(device, "__host__")) {
        add_tokens(text, device->first, device->body);
        text_add(text, " if (pitch_is_on_device())");
        add_tokens(text, device->body, device->last);
        text_add(text, " else");
        add_tokens(text, host->body, host->last);
        text_add(text, " }");
    } else if (is_for_device(device)) {
        add_tokens(text, device->first, device->last);
    } else {
        // One constant or type cannot be two things. diagnose/unsupported.c knows this name.
        add_marker(text, host->first);
        text_add(text, "pitch_differs_by_side declaration;");
    }
    return true;
}

const char *merge_sides(const char *for_host, const char *for_device) {
    Items hosts = read_items(for_host), devices = read_items(for_device);
    const Item *next = devices.items;
    Text text = {0};
    const char *copied_to = for_host;
    FOR_EACH(const Item, host, &hosts) {
        text_add_bytes(&text, copied_to, (size_t)(host->first->start - copied_to));
        const Item *twin = find_twin(host, next, &devices);
        for (; twin && next < twin; next++) add_tokens(&text, next->first, next->last);
        if (twin) next++;
        if (add_merged(&text, host, twin)) add_marker(&text, host->last);
        else add_tokens(&text, host->first, host->last);
        copied_to = host->last->end;
    }
    text_add(&text, "%s", copied_to);
    for (; next && next < devices.items + devices.count; next++)
        add_tokens(&text, next->first, next->last);
    return text_string(&text);
}
