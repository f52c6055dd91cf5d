/**
 * Binds JSON trees to records and back. One description of a record, its shape, drives reading with every fault
 * listed, writing in field order, and its JSON Schema.
 */
@NullMarked
package io.stackgate.base.binding;

import org.jspecify.annotations.NullMarked;
