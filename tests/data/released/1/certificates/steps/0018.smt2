; "conclusion"
(set-logic ALL)
(declare-const ?a Int)
(declare-fun $binary.xor (Int Int) Int)
(assert (= ($binary.xor ?a ?a) (ite (or (< ?a 0) (< ?a 0) (and (= ?a 0) (= ?a 0))) 0 (+ (mod (+ ?a ?a) 2) (* 2 ($binary.xor (div ?a 2) (div ?a 2)))))))
(assert (not (=> (and (=> (and (<= 0 ?a) (< ?a ?a)) (=> (<= 0 ?a) (= ($binary.xor ?a ?a) 0))) (=> (and (<= 0 (div ?a 2)) (< (div ?a 2) ?a)) (=> (<= 0 (div ?a 2)) (= ($binary.xor (div ?a 2) (div ?a 2)) 0)))) (=> (<= 0 ?a) (= ($binary.xor ?a ?a) 0)))))
(check-sat)
