-- The classes without the folders of their source files, which compilers of scripts put there.
SELECT id, name, loader, instance_size, load_tick, unload_gc, super_id,
       substr(file, 1 + length(rtrim(file, replace(replace(file, '/', ''), '\', '')))) AS file,
       program, header_size, element_size
FROM main.classes;
