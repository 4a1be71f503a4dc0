"""Tells from a kernel's source which exports a configuration lacks, so that it need not be built.

It reads only plain conditions, in the Makefiles and around the export. So it may miss that a symbol
is absent, but what it calls absent is.
"""
import functools
import re
import subprocess

FOLDERS = ['arch/x86', 'block', 'crypto', 'drivers', 'fs', 'init', 'kernel', 'lib', 'mm', 'net', 'security']


class Exports:
    def __init__(self, source):
        self.source, self.places = source, {}
        found = subprocess.run(['grep', '-rnE', '--include=*.[cS]', r'^EXPORT_\w*SYMBOL\w*\(',
                                *(folder for folder in FOLDERS if (source / folder).exists())],
                               cwd=source, capture_output=True, text=True, errors='replace').stdout
        for path, line, name in re.findall(r'^([^:]+):(\d+):\w+\((\w+)', found, re.M):
            self.places.setdefault(name, []).append((source / path, int(line)))

    @functools.lru_cache(maxsize=None)
    def for_file(self, path):
        """Sets of options. The file is built only if one of each is on."""
        conditions = []
        for part in [path.with_suffix('.o'), *path.parents][:len(path.relative_to(self.source).parts) - 1]:
            for folder in list(part.parents)[:2]:
                makefile = folder / 'Makefile'
                text = makefile.read_text(errors='replace').replace('\\\n', ' ') if makefile.exists() else ''
                name = str(part.relative_to(folder)) + ('' if part.suffix == '.o' else '/')
                lines = [line for line in text.splitlines() if name in line.partition('=')[2].split()]
                options = [re.search(r'-\$\(CONFIG_(\w+)\)\s*[:+]?=', line) for line in lines]
                if lines and all(options):
                    conditions.append({option[1] for option in options})
                if lines:
                    break
        return conditions

    @functools.lru_cache(maxsize=None)
    def for_line(self, path, number):
        nested = []
        for line in path.read_text(errors='replace').split('\n')[:number]:
            if re.match(r'#\s*if', line):
                plain = re.fullmatch(r'#\s*if(?:def\s+|\s+(?:IS_ENABLED|defined)\s*\()CONFIG_(\w+)\)?\s*', line)
                nested.append({plain[1]} if plain else None)
            elif re.match(r'#\s*el', line) and nested:
                nested[-1] = None
            elif re.match(r'#\s*endif', line) and nested:
                nested.pop()
        return [options for options in nested if options]

    def lacks(self, name, values):
        def is_built(path, line):
            return all(any(values.get(option, 'n') != 'n' for option in options)
                       for options in self.for_file(path) + self.for_line(path, line))

        return name in self.places and not any(is_built(*place) for place in self.places[name])
