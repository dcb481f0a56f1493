"""Parquet files. Numbers and times keep their types."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from mmarp.reading.arrays import Column, query
from mmarp.reading.data_file import DataFile
from mmarp.reading.sheet import PART_ROWS, Sheet, origin_of
from mmarp.reading.vocabulary import Vocabulary


def read_parquet(file: DataFile, vocabulary: Vocabulary) -> Iterator[Sheet]:
    with file.open_bytes() as stream:
        parquet = pq.ParquetFile(stream)
        names = parquet.schema_arrow.names
        needed, groups = vocabulary.needed(names, file), range(parquet.num_row_groups)
        file.check_size(sum(parquet.metadata.row_group(group).total_byte_size for group in groups))
        next_record = 1
        for batch in parquet.iter_batches(PART_ROWS, columns=needed):
            unread = pa.nulls(len(batch))
            columns = [_flat(batch[name]) if name in needed else unread for name in names]
            records = next_record + np.arange(len(batch))
            yield Sheet(file, names, columns, origin_of(file, records))
            next_record += len(batch)


def _flat(column: Column) -> Column:
    if pa.types.is_dictionary(column.type):
        return column.dictionary_decode()
    if pa.types.is_nested(column.type):
        return query("select to_json(cell)::varchar from cells", {"cell": column}).column(0)
    return column.cast(pa.string()) if pa.types.is_binary(column.type) else column
