; Bit-blast wide multipliers: builds a very large term graph, with no search.
(declare-const a (_ BitVec 160))
(declare-const b (_ BitVec 160))
(declare-const c (_ BitVec 160))
(assert (= (bvmul a (bvadd b c)) (bvadd (bvmul a b) (bvmul c c))))
(apply (then simplify bit-blast simplify) :print false)
(echo "done")
