-- This has a row while the file's unused space may still hold something that was erased.
CREATE TABLE remnants (noted INTEGER PRIMARY KEY) STRICT;
