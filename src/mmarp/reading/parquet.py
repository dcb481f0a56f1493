"""Parquet files. Numbers and times keep their types."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mmarp.reading.arrays import Column, query
from mmarp.reading.data_file import MB, DataFile
from mmarp.reading.sheet import PART_ROWS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary


def read_parquet(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    with file.open_bytes() as stream:
        metadata = pq.read_metadata(stream)
        names, groups = metadata.schema.to_arrow_schema().names, range(metadata.num_row_groups)
        file.check_size(sum(metadata.row_group(group).total_byte_size for group in groups))
        # A small file may hold one long text once for all its rows. That is measured unexpanded.
        repeating = range(metadata.num_columns) if file.path.stat().st_size < MB else None
        needed, next_record = vocabulary.needed(names, file), 1
        for batch in pq.ParquetFile(stream, read_dictionary=repeating).iter_batches(
            PART_ROWS, columns=needed
        ):
            if sum(map(_expanded_size, batch.columns)) > 256 * MB:
                raise file.past_limit("its repeated cells unpack to more than 256 MB")
            unread = pa.nulls(len(batch))
            columns = [_flat(batch[name]) if name in needed else unread for name in names]
            records = next_record + np.arange(len(batch))
            yield Sheet(file, names, columns, origin_of(file, records))
            next_record += len(batch)


def _expanded_size(column: pa.Array) -> int:
    if not pa.types.is_dictionary(column.type):
        return 0
    return pc.sum(
        pc.binary_length(column.dictionary.cast(pa.string())).take(column.indices), min_count=0
    ).as_py()


def _flat(column: Column) -> Column:
    if pa.types.is_dictionary(column.type):
        return _flat(column.dictionary_decode())
    if pa.types.is_nested(column.type):
        return query("select to_json(cell)::varchar from cells", {"cell": column}).column(0)
    return column.cast(pa.string()) if pa.types.is_binary(column.type) else column
