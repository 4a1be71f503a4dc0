"""Just enough of C for a comparison: functions, their checks and assignments, and tables."""
import collections
import re

COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.S)
TABLE = re.compile(r'struct (\w+_ops|ptp_clock_info) \w+ = \{(.*?)\n\};', re.S)
REFUSAL = re.compile(r'return (ERR_PTR\()?-E[A-Z]|= (ERR_PTR\()?-E[A-Z0-9]+;[^{}]*\b(goto|break)\b')

Function = collections.namedtuple('Function', 'name parameters body')


def holds(condition, answers):
    """None if it is not about probes alone."""
    text = re.sub(r'(?:defined|IS_ENABLED)\((HAVE_\w+)\)', lambda m: str(m[1] in answers), condition)
    if re.search(r'\b(?!True|False)\w', text):
        return None
    return eval(text.replace('&&', ' and ').replace('||', ' or ').replace('!', ' not '))


def select(text, answers):
    """Drops what the probes' answers compile out. Of any other conditional, all branches stay."""
    kept, stack = [], []
    for line in text.replace('\\\n', '').split('\n'):
        word, rest = re.match(r'(?:#\s*(\w+))?\s*(.*)', line).groups()
        if word in ('if', 'ifdef', 'ifndef'):
            stack.append([])
        if word in ('if', 'elif', 'ifdef', 'ifndef'):
            form = {'ifdef': 'defined({})', 'ifndef': '!defined({})'}.get(word, '{}')
            stack[-1].append(holds(form.format(rest.strip()), answers))
        elif word == 'else':
            stack[-1].append(True)
        elif word == 'endif':
            stack.pop()
        elif all(branches[-1] is not False and not any(branches[:-1]) for branches in stack):
            kept.append(line)
    return '\n'.join(kept)


def read(path, answers=()):
    text = path.read_text(errors='replace')
    text = re.sub(r'rb_member\(&?([^,()]+), (\w+)\)', r'\1->\2', text)
    return select(COMMENT_OR_STRING.sub(lambda m: '' if m[0][0] == '/' else '""', text), answers)


def functions(text):
    """The kernel's style puts the braces of a function, and only those, alone on their lines."""
    for chunk in text.split('\n}'):
        head, brace, body = chunk.partition('\n{\n')
        head = re.split(r'[;}]\n|\n\n', head)[-1]
        found = brace and re.search(r'(?:UVERBS_HANDLER\(\s*)?(\w+)\)?\s*\((.*)\)', head, re.S)
        if found:
            yield Function(found[1], set(re.findall(r'(\w+)\s*(?:,|$)', found[2])), body)


def callbacks(text):
    """Yields each table's type, member and value."""
    for table, members in TABLE.findall(text):
        for member, value in re.findall(r'\n\s*\.(\w+)\s*=\s*([^,\n]*)', members):
            yield table, member, value
        for member, value in re.findall(r'RB_OP\(\w+, (\w+), (.*)\)', members):
            yield table, member, value


def closing(text, start):
    """The position after the bracket that closes the one at start."""
    pair, depth = '()' if text[start] == '(' else '{}', 0
    for bracket in re.compile('[' + pair + ']').finditer(text, start):
        depth += 1 if bracket[0] == pair[0] else -1
        if not depth:
            return bracket.end()
    return len(text)


def alternatives(condition):
    depth = start = 0
    for token in re.finditer(r'[()]|\|\|', condition):
        depth += {'(': 1, ')': -1}.get(token[0], 0)
        if token[0] == '||' and not depth:
            yield condition[start:token.start()]
            start = token.end()
    yield condition[start:]


def refuses(before, branch):
    """Also by a jump alone, where the result was set to an error beforehand."""
    if REFUSAL.search(branch):
        return True
    results = re.findall(r'\b(?:err|ret) = (-E)?', before + branch)
    return 'goto ' in branch and results[-1:] == ['-E']


def checks(function):
    """Yields each condition on which the function refuses, and the case labels that it is under."""
    body = function.body
    for found in re.finditer(r'\bswitch \(([^\n]*)\) \{', body):
        cases = body[found.end():closing(body, found.end() - 1)]
        if re.search(r'\bdefault:\s*return (ERR_PTR\()?-E', cases):
            yield found[1], ['default']
    for found in re.finditer(r'\bif \(', body):
        end = closing(body, found.end() - 1)
        rest = body[end:].lstrip()
        branch = rest[:closing(rest, 0)] if rest[:1] == '{' else rest.split(';')[0]
        if 'if (' in branch or not refuses(body[:found.start()], branch):
            continue
        labels = re.search(r'((?:\tcase \w+:\s*)+)(?:(?!\bbreak;|\n\t\}).)*$',
                           body[max(0, found.start() - 300):found.start()], re.S)
        for condition in alternatives(body[found.end():end - 1]):
            yield ' '.join(condition.split()), re.findall(r'case (\w+)', labels[1]) if labels else []


def conditions(text):
    return [text[at.start():closing(text, at.end() - 1)] for at in re.finditer(r'\b(?:if|switch) \(', text)]


def assignments(function):
    """Yields each member that the function sets, with the variable that it starts from."""
    return re.findall(r'\b(\w+)(?:(?:->|\.)\w+)*(?:->|\.)(\w+)\s*[|&]?=[^=]', function.body)
