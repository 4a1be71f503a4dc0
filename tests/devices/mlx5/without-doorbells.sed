/^verbs-.* cmd CREATE_QP /s/,c:[0-9a-f]+,/,c:UAR,/
/ cmd CREATE_SQ /s/,3c:[0-9a-f]+,/,3c:UAR,/
