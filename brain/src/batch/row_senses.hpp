#pragma once

#include <reckon/senses.hpp>

#include "batch/batch_tables.hpp"
#include "batch/lazy_columns.hpp"

namespace reckon::detail {

/// Makes the senses one bot's, as if the host had set each of its cells and claims there.
void fill_senses(Senses& senses, const BatchTables& tables, const BatchQuestions& questions, std::size_t bot);

} // namespace reckon::detail
