#pragma once

#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <string_view>
#include <unordered_map>
#include <vector>

// What behaviors take from their templates, and kinds from other kinds.

namespace reckon::detail {

/// Follows the `extends` of behaviors and templates, or of kinds. The list that it is given outlives it.
template <class Item> class Ancestry {
public:
    explicit Ancestry(const std::vector<Item>& parents);

    /// All that an item extends, each once and before whatever extends it, and then the item itself. Unknown names are
    /// passed over. The list is cut short once it is past `limits::ancestors`.
    [[nodiscard]] std::vector<const Item*> chain(const Item& item) const;

    /// Null for an unknown name.
    [[nodiscard]] const Item* find(std::string_view name) const;

private:
    void add(const Item& item, std::vector<const Item*>& seen, std::vector<const Item*>& chain) const;

    std::unordered_map<std::string_view, const Item*> parents_;
};

/// Whether a behavior or a template has this key of its own, other than `considerations` and `params`.
bool has_own_key(const BehaviorSpec& behavior, std::string_view key);

/// Whether this key can be among a behavior's `resets`, and is at its default.
bool is_resettable(const BehaviorSpec& behavior, std::string_view key);

/// The spec with each behavior's keys written out, and with no templates.
DefinitionSpec without_templates(DefinitionSpec spec);

/// A kind with all that it takes from those that it extends.
KindSpec with_ancestors(const KindSpec& kind, const Ancestry<KindSpec>& kinds);

/// Finds where the parts of a resolved spec are written. The spec outlives it.
class Declarations {
public:
    explicit Declarations(const DefinitionSpec& written) : spec_(written), templates_(written.templates) {}

    /// A path in the resolved spec's behaviors as one in the written spec. Any other path is returned as it is.
    [[nodiscard]] SpecPath written_at(SpecPath path) const;

private:
    const DefinitionSpec& spec_;
    Ancestry<BehaviorSpec> templates_;
};

} // namespace reckon::detail
