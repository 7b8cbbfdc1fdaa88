; "conclusion"
(set-logic ALL)
(declare-const ?a Int)
(declare-const ?b Int)
(declare-fun $binary.xor (Int Int) Int)
(assert (= ($binary.xor ?a ?b) (ite (or (< ?a 0) (< ?b 0) (and (= ?a 0) (= ?b 0))) 0 (+ (mod (+ ?a ?b) 2) (* 2 ($binary.xor (div ?a 2) (div ?b 2)))))))
(assert (not (=> (and (=> (and (<= 0 (+ ?a ?b)) (< (+ ?a ?b) (+ ?a ?b))) (=> (and (<= 0 ?a) (<= 0 ?b)) (<= 0 ($binary.xor ?a ?b)))) (=> (and (<= 0 (+ (div ?a 2) (div ?b 2))) (< (+ (div ?a 2) (div ?b 2)) (+ ?a ?b))) (=> (and (<= 0 (div ?a 2)) (<= 0 (div ?b 2))) (<= 0 ($binary.xor (div ?a 2) (div ?b 2)))))) (=> (and (<= 0 ?a) (<= 0 ?b)) (<= 0 ($binary.xor ?a ?b))))))
(check-sat)
