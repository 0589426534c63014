; limit: 2
; stress: 503
(define (show x) (display x) (newline))

(define (grow n items)
  (if (= n 0) (vector-ref (car items) 0)
      (grow (- n 1) (cons (make-vector 200 n) items)))) ; fails: out of memory

; Together these are twice the limit. Each is small, since a stale word on the C stack may keep one.
(define (again n) (if (= n 0) 0 (+ (grow 250 '()) (again (- n 1)))))
(show (again 10)) ; prints: 10
(grow -1 '())
