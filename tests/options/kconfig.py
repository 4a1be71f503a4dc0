"""Changes a kernel's configuration. Kconfig's files are read only for hints; Kconfig itself decides."""
import collections
import re
import subprocess


def needed_by(expression):
    """The options that help to make it true. One that it also accepts as off does not."""
    expression = re.sub(r'\$\(.*\)|"[^"]*"', '', expression)
    off = re.findall(r'!\s*(\w+)|(\w+)\s*=\s*n\b', expression)
    first_choices = re.sub(r'\|\|[^&)]*', '', expression)
    return set(re.findall(r'\b[A-Z][A-Z0-9_]+\b', first_choices)) - {a or b for a, b in off}


class Kconfig:
    def __init__(self, source, build):
        self.source, self.build = source, build
        self.switches, self.modules, self.asked = set(), set(), set()
        self.needs = collections.defaultdict(set)
        self.selectors = collections.defaultdict(list)
        self.read('Kconfig', [])

    def read(self, path, outer):
        name, help_indent = None, None
        for line in (self.source / path).read_text(errors='replace').replace('\\\n', ' ').splitlines():
            indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
            word, rest = (line.split('#')[0].split(None, 1) + ['', ''])[:2]
            # A help text ends before a line that is less indented than its first.
            help_indent = indent if word and help_indent == 0 and indent else help_indent
            if not word or (help_indent and indent >= help_indent):
                continue
            help_indent = 0 if word in ('help', '---help---') else None
            if word in ('config', 'menuconfig'):
                name = rest.strip()
                self.needs[name].update(*outer)
            elif word in ('if', 'menu', 'choice'):
                name, outer = None, outer + [needed_by(rest) if word == 'if' else set()]
            elif word in ('endif', 'endmenu', 'endchoice'):
                name, outer = None, outer[:-1]
            elif word == 'comment':
                name = '-'
            elif word == 'source':
                self.read(re.sub(r'\$\(?SRCARCH\)?', 'x86', rest.strip('" \t')), outer)
            elif word == 'depends':
                (self.needs[name] if name else outer[-1]).update(needed_by(rest))
            elif word == 'select':
                self.selectors[rest.split()[0]].append(name)
            elif name and (only := re.fullmatch(r'default y if (\w+)', ' '.join([word, *rest.split()]))):
                self.selectors[name].append(only[1])
            elif name and word in ('bool', 'tristate', 'def_bool', 'def_tristate', 'prompt'):
                self.switches.update([name] if word != 'prompt' else [])
                self.modules.update([name] if word == 'tristate' else [])
                self.asked.update([name] if rest.startswith('"') else [])

    def make(self, *targets):
        subprocess.run(['make', '-s', '-C', self.source, f'O={self.build}', *targets], check=True,
                       stdout=subprocess.DEVNULL, stderr=open(self.build / 'make.log', 'w'))

    def values(self):
        lines = re.findall(r'^(?:CONFIG_(\w+)=(.*)|# CONFIG_(\w+) is not set)$',
                           (self.build / '.config').read_text(), re.M)
        return {on or off: value or 'n' for on, value, off in lines}

    def settle(self, values):
        """Makes it the configuration, and returns what Kconfig has made of it."""
        (self.build / '.config').write_text(''.join(
            f'# CONFIG_{name} is not set\n' if value == 'n' else f'CONFIG_{name}={value}\n'
            for name, value in values.items()))
        self.make('olddefconfig')
        return self.values()

    def to_switch_on(self, name, values, seen):
        """Yields sets of options that may bring it, the likeliest first."""
        if values.get(name, 'n') != 'n' or name in seen:
            yield set()
            return
        seen = seen | {name}
        needs = set().union(*(next(self.to_switch_on(other, values, seen), set())
                              for other in self.needs[name] & self.switches))
        if name in self.asked or not self.selectors[name]:
            yield needs | {name}
        elif len(seen) < 5:
            ways = [next(self.to_switch_on(other, values, seen), None) for other in self.selectors[name]]
            yield from sorted((needs | way for way in ways if way), key=lambda way: (len(way), sorted(way)))[:4]

    def to_switch_off(self, name, values, seen=frozenset()):
        selectors = [other for other in self.selectors[name]
                     if values.get(other, 'n') != 'n' and other not in seen]
        return {name}.union(*(self.to_switch_off(other, values, seen | {name}) for other in selectors))

    def attempts(self, name, on, values):
        if on:
            for way in self.to_switch_on(name, values, frozenset()):
                yield {other: 'm' if other in self.modules else 'y' for other in way}
            return
        names = self.to_switch_off(name, values)
        yield dict.fromkeys(names, 'n')
        # One that nobody is asked about goes with what it needs.
        for other in sorted(set().union(*(self.needs[one] for one in names - self.asked))):
            yield dict.fromkeys(names | self.to_switch_off(other, values), 'n')

    def change(self, values, wanted, name):
        """Returns a configuration like `values` that has all of `wanted`, of which `name` is new."""
        if all((values.get(one, 'n') != 'n') == on for one, on in wanted.items()):
            return values
        for attempt in self.attempts(name, wanted[name], values):
            result = self.settle({**{k: v for k, v in values.items() if k not in attempt}, **attempt})
            if all((result.get(one, 'n') != 'n') == on for one, on in wanted.items()):
                return result
        return None
